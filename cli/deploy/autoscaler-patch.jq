# From a Cluster Autoscaler's Deployment to the JSON patch that points it at Bellows. patch-autoscaler runs this.
# No fixed patch would do: neither kind of patch can add to a list of flags that may be absent.

def refuse($why): "error: \($why); nothing was changed\n" | halt_error(2);

def autoscaler_index:
  [.containers | to_entries[]] as $all
  | [$all[] | select(.value.name | endswith("cluster-autoscaler"))] as $by_name
  | [$all[] | select(.value.image // "" | test("cluster-autoscaler[^/]*$"))] as $by_image
  | first(($all, $by_name, $by_image) | select(length == 1) | .[0].key)
    // refuse("cannot tell which container is the autoscaler");

def own_flag: "^--(expander|grpc[-_]expander[-_](url|cert))";

# A flag's value follows an equals sign, or is the next word.
def without_own_flags:
  . as $words
  | [ range(length)
      | select($words[.] | test(own_flag + "(=|$)") | not)
      | select(. == 0 or ($words[. - 1] | test(own_flag + "$") | not))
      | $words[.] ];

def last_expander:
  . as $words
  | [ range(length)
      | if $words[.] == "--expander" then $words[. + 1] // empty
        else $words[.] | select(startswith("--expander=")) | ltrimstr("--expander=") end ]
  | last // "";

# Priorities are a policy, so they stay ahead of Bellows. The rest decides whenever Bellows returns several options.
def chain_with_grpc:
  split(",")
  | if any(. == "grpc") then .
    elif .[0] == "priority" then ["priority", "grpc"] + .[1:]
    else ["grpc"] + . end
  | if last == "grpc" then . + ["least-waste"] else . end
  | join(",");

def with_item($item): (. // []) | if any(.name == $item.name) then . else . + [$item] end;

def set($path; $value): {op: "add", path: "/spec/template/spec/\($path)", value: $value};

(.spec.template.spec // refuse("name one Deployment")) as $pod
| ($pod | autoscaler_index) as $index
| $pod.containers[$index] as $container
| (($container.command // []) + ($container.args // [])) as $words
| if $words == [] then refuse("the container has neither command nor args")
  elif $words | any(test("^-[a-z]*c$")) then refuse("a shell starts the autoscaler, so add the flags to its script by hand")
  else . end
| (if $container.args then "args" else "command" end) as $last_list
| [
    # The lists are replaced whole, so the patch must fail if they have changed since they were read.
    {op: "test", path: "/metadata/generation", value: .metadata.generation},
    ( ("command", "args") as $list
      | select($container[$list])
      | set("containers/\($index)/\($list)";
          ($container[$list] | without_own_flags)
          + if $list == $last_list then [
              "--expander=\($words | last_expander | chain_with_grpc)",
              "--grpc-expander-url=bellows.bellows.svc:7000",
              "--grpc-expander-cert=/etc/bellows/ca.crt"
            ] else [] end) ),
    set("containers/\($index)/volumeMounts";
      $container.volumeMounts | with_item({name: "bellows-ca", mountPath: "/etc/bellows", readOnly: true})),
    set("volumes"; $pod.volumes | with_item({name: "bellows-ca", configMap: {name: "bellows-ca"}})),
    # On the network of its node, a pod gets the cluster's DNS only if it asks in these words.
    ( select($pod.hostNetwork and ($pod.dnsPolicy // "ClusterFirst") == "ClusterFirst")
      | set("dnsPolicy"; "ClusterFirstWithHostNet") )
  ]
