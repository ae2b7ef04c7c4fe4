package dev.bellows.scenarios.remote.apiserver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxySettingsTest {
    @ParameterizedTest(name = "{0} with no_proxy={1}")
    @CsvSource({
        "api.example.com, '', true",
        "127.0.0.1:6443, '', false",
        "api.example.com, *, false",
        "api.example.com, 'other.test, .example.com', false",
        "api.example.com, example.com:443, false",
        "api.example.com, example.com:6443, true",
        "api.example.com, ample.com, true",
        "192.0.2.7, 192.0.2.0/24, false",
        "192.0.2.200, 192.0.2.0/25, true"
    })
    void theVariablesChooseAsForKubectl(String server, String noProxy, boolean proxied) {
        Map<String, String> environment = Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", noProxy);
        assertEquals(
                proxied,
                ProxySettings.proxyFor(URI.create("https://" + server), "", environment)
                        .isPresent());
    }
}
