package dev.bellows.expanders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.expanders.testkit.PricingModelLaws;
import dev.bellows.pricing.PricingModelProvider;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.PricingSettings;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.Group;
import net.jqwik.api.PropertyDefaults;

/** The built-in pricing models go through the same kit as a plug-in. They are tested here, where the kit is. */
class BuiltInPricingLawsTest {
    /** Each try fits a catalogue's pod rates anew. */
    @PropertyDefaults(tries = 40)
    private abstract static class BuiltIn implements PricingModelLaws {
        private final PricingModelProvider provider;

        BuiltIn(String name) {
            provider = ServiceLoader.load(PricingModelProvider.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(listed -> listed.name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }

        @Override
        public PricingModelProvider pricingModel() {
            return provider;
        }
    }

    @Example
    void noneIsLeftOut() {
        assertEquals(
                PricingModels.available(getClass().getClassLoader()).size(),
                Stream.of(getClass().getDeclaredClasses())
                        .filter(type -> type.isAnnotationPresent(Group.class))
                        .count());
    }

    @Group
    class RatesLaws extends BuiltIn {
        RatesLaws() {
            super("rates");
        }

        @Override
        public PricingSettings pricingSettings() {
            return PricingSettings.defaults().withPodRates(Options.RATES);
        }
    }

    @Group
    class GceLaws extends BuiltIn {
        GceLaws() {
            super("gce");
        }
    }

    @Group
    class AwsLaws extends BuiltIn {
        AwsLaws() {
            super("aws");
        }
    }

    @Group
    class AzureLaws extends BuiltIn {
        AzureLaws() {
            super("azure");
        }
    }

    @Group
    class GcpLaws extends BuiltIn {
        GcpLaws() {
            super("gcp");
        }
    }
}
