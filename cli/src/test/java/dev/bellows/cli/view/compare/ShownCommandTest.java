package dev.bellows.cli.view.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShownCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a.yaml --vary=x.y=a,b                            | a.yaml --vary=x.y=a,b
            $(id) it's *.yaml ~a =b                          | '$(id)' 'it'\\''s' '*.yaml' '~a' '=b'
            --threads 2 a --threads=3 b                      | a b
            --webhook http://h:80/T0/key?token=1             | --webhook http://h:80/REDACTED
            --webhook=ns/a=https://h?token=1                 | --webhook=ns/a=https://h/REDACTED
            --webhook http://h:80                            | --webhook http://h:80
            --set fas/a/b:spec.url=https://me:pw@h/x?k=1     | --set fas/a/b:spec.url=https://h/x
            --set Secret/a/b:data.x=1                        | --set Secret/a/b:data.x=REDACTED
            --set=Pod/a/b:spec.containers[c].env[X].value=y  | '--set=Pod/a/b:spec.containers[c].env[X].value=REDACTED'
            --set cm/a/b:data={password:1}                   | --set cm/a/b:data=REDACTED
            --set cm/a/b:data.apiKey=1                       | --set cm/a/b:data.apiKey=REDACTED
            --vary deploy/a/token-service:spec.replicas=3    | --vary deploy/a/token-service:spec.replicas=3
            """)
    void isSafeToPasteAndToShare(String given, String shown) {
        assertEquals("bellows " + shown, ShownCommand.of(List.of(given.split(" ", -1))));
    }

    @Test
    void controlCharactersAreSpelledOut() {
        assertEquals("bellows $'a\\x0a\\x27b' ''", ShownCommand.of(List.of("a\n'b", "")));
    }
}
