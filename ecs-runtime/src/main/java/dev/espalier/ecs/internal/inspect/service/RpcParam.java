package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.function.Consumer;

/** One parameter of a {@link RpcMethod}. Null counts as absent. */
record RpcParam(String name, Shape shape, boolean required, String summary) {

    static RpcParam required(String name, Shape shape, String summary) {
        return new RpcParam(name, shape, true, summary);
    }

    static RpcParam optional(String name, Shape shape, String summary) {
        return new RpcParam(name, shape, false, summary);
    }

    /** What a parameter may hold. */
    enum Shape {
        TEXT("{\"type\": \"string\"}"),
        COUNT("{\"type\": \"integer\", \"minimum\": 0}"),
        FLAG("{\"type\": \"boolean\"}"),
        TEXTS("{\"type\": \"array\", \"items\": {\"type\": \"string\"}}"),
        LIST("{\"type\": \"array\"}"),
        OBJECT("{\"type\": \"object\"}");

        private final String schema;

        Shape(String schema) {
            this.schema = schema;
        }

        Value jsonSchema() {
            return JsonValueReader.parse(schema);
        }

        void check(Value given) {
            Consumer<Value> reader = switch (this) {
                case TEXT -> Value::asText;
                case COUNT -> Shape::count;
                case FLAG -> Value::asBoolean;
                case TEXTS -> list -> list.asList().forEach(Value::asText);
                case LIST -> Value::asList;
                case OBJECT -> Value::asStruct;
            };
            reader.accept(given);
        }

        private static void count(Value given) {
            if (given.asInt() < 0) {
                throw ValueException.expected("0 or more", given);
            }
        }
    }
}
