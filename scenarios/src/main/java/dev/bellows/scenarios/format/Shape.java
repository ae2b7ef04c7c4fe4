package dev.bellows.scenarios.format;

import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.settings.Durations;
import java.util.List;

/** What a value in a {@code Scenario} may be. */
sealed interface Shape {
    /** Fails, at the place of the fault, unless the value has this shape. */
    void check(Value value);

    static Shape fields(Key... keys) {
        return new Fields(List.of(keys));
    }

    static Key required(String name, Shape shape, String meaning) {
        return new Key(name, true, shape, meaning);
    }

    static Key optional(String name, Shape shape, String meaning) {
        return new Key(name, false, shape, meaning);
    }

    /** The shapes that have no parts or parameters. */
    enum Plain implements Shape {
        TEXT,
        /** Text that is not empty. */
        NAME,
        BOOLEAN,
        /** A number from 0. */
        AMOUNT,
        /** A number above 0. */
        FACTOR,
        /** A number from 0 up to, but not including, 1. */
        SHARE,
        DURATION,
        TIME,
        /** Quantities by the name of their resource. */
        RESOURCES,
        /** Values by the name of their autoscaler flag. */
        FLAGS;

        @Override
        public void check(Value value) {
            switch (this) {
                case TEXT -> value.text();
                case NAME -> require(!value.text().isBlank(), value, "a name");
                case BOOLEAN -> value.booleanValue();
                case AMOUNT -> require(value.doubleValue() >= 0, value, "a number from 0");
                case FACTOR -> require(value.doubleValue() > 0, value, "a number above 0");
                case SHARE ->
                    require(
                            value.doubleValue() >= 0 && value.doubleValue() < 1,
                            value,
                            "a share from 0 to below 1, such as 0.28 for 28%");
                case DURATION -> value.parse(Durations::parse);
                case TIME -> value.instant();
                // Their readers know the names and the values.
                case RESOURCES, FLAGS -> value.entries();
            }
        }

        private static void require(boolean holds, Value value, String expected) {
            if (!holds) {
                throw value.expected(expected);
            }
        }
    }

    /** A whole number within the bounds, both included. */
    record Whole(long min, long max) implements Shape {
        @Override
        public void check(Value value) {
            value.longValue(min, max);
        }
    }

    record Choice(List<String> choices) implements Shape {
        @Override
        public void check(Value value) {
            value.oneOf(choices);
        }
    }

    record ListOf(Shape item) implements Shape {
        @Override
        public void check(Value value) {
            value.items().forEach(item::check);
        }
    }

    /** A list, or its only entry alone. */
    record OneOrList(Shape item) implements Shape {
        @Override
        public void check(Value value) {
            value.itemsOrSelf().forEach(item::check);
        }
    }

    /** A mapping whose keys are the user's own. */
    record MapOf(Shape entry) implements Shape {
        @Override
        public void check(Value value) {
            value.entries().stream().filter(Value::isPresent).forEach(entry::check);
        }
    }

    /** A mapping with these keys and no others. */
    record Fields(List<Key> keys) implements Shape {
        @Override
        public void check(Value value) {
            value.allowOnly(keys.stream().map(Key::name).toList());
            for (Key key : keys) {
                Value field = value.get(key.name());
                if (key.required() || field.isPresent()) {
                    key.shape().check(field.required());
                }
            }
        }
    }

    /** One key of a mapping, with what it means to a user. */
    record Key(String name, boolean required, Shape shape, String meaning) {}
}
