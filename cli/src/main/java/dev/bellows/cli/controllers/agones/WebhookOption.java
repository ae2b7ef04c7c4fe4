package dev.bellows.cli.controllers.agones;

import dev.bellows.cli.view.controller.ControllerOptions;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.study.Setting;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --webhook}, which says where the servers of Webhook policies are. */
final class WebhookOption implements ControllerOptions {

    @Option(
            names = "--webhook",
            paramLabel = "[NAME=]URL",
            order = 7,
            description = "Send to URL, such as http://localhost:8000, the requests of an Agones Webhook policy;"
                    + " repeatable. An address in a manifest is never called. NAME is [NAMESPACE/]AUTOSCALER[:ENTRY].")
    List<String> webhooks = new ArrayList<>();

    @Override
    public void configure(Scenario.Loader loader) {
        for (String webhook : webhooks) {
            // A URL's query may have an equals sign of its own.
            int equals = webhook.indexOf('=');
            if (equals < 0 || webhook.substring(0, equals).matches("(?s).*(://|\\?).*")) {
                loader.webhook(webhook);
            } else {
                loader.webhook(webhook.substring(0, equals), webhook.substring(equals + 1));
            }
        }
    }

    @Override
    public void configureSetting(Scenario.Loader loader) {
        configure(loader.allowingUnusedWebhooks());
    }

    /** An address needs a policy in only one setting, so that a webhook can be compared with another policy. */
    @Override
    public List<InputException> unused(List<Setting> settings) {
        return settings.get(0).scenario().unusedWebhooks().stream()
                .filter(unused -> settings.stream()
                        .allMatch(setting -> setting.scenario().unusedWebhooks().stream()
                                .anyMatch(other -> other.file().equals(unused.file()))))
                .toList();
    }
}
