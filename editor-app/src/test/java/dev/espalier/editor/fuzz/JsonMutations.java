package dev.espalier.editor.fuzz;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Damage that leaves JSON well formed. Words and parts move within a document, which makes duplicates and cycles. */
final class JsonMutations {
    private static final List<String> ODD = List.of(
            "null",
            "true",
            "0",
            "\"\"",
            "[]",
            "{}",
            "[null]",
            "[[]]",
            "{\"\": null}",
            "{\"$entity\": \"\"}",
            "{\"$entity\": 1}",
            "{\"$opaque\": \"x\"}",
            "{\"$type\": \"x\"}",
            "{\"$asset\": \"x\"}",
            "{\"$links\": [1]}",
            "\"\\ud83d\"",
            "\"\\u0000\"");

    /** Stands for text that no value could hold. */
    private static final Value HOLE = Value.of("<hole>");

    private final Dice dice;
    private final List<Value> parts = new ArrayList<>();
    private final List<String> keys = new ArrayList<>(List.of("", "$entity"));
    private final List<String> texts = new ArrayList<>(List.of(""));
    private final Map<String, List<Value>> byKey = new HashMap<>();
    private String filling = "null";
    private int before;

    private JsonMutations(Dice dice) {
        this.dice = dice;
    }

    /** Text that is no JSON any more has a word changed instead. */
    static String mutate(String json, Dice dice) {
        Value root;
        try {
            root = JsonValueReader.parse(json);
        } catch (ValueException broken) {
            return TextMutations.word(json, json, dice);
        }
        JsonMutations it = new JsonMutations(dice);
        it.collect("", root);
        it.before = dice.below(it.parts.size());
        return it.walk("", root).toString().replace(HOLE.toString(), it.filling);
    }

    private void collect(String key, Value value) {
        parts.add(value);
        byKey.computeIfAbsent(key, first -> new ArrayList<>()).add(value);
        if (value instanceof Value.Struct struct) {
            keys.addAll(struct.fields().keySet());
            struct.fields().forEach(this::collect);
        } else if (value instanceof Value.Items list) {
            list.items().forEach(item -> collect(key + "[]", item));
        } else if (value instanceof Value.Text text) {
            texts.add(text.value());
        }
    }

    private Value walk(String key, Value value) {
        if (before-- == 0) {
            return dice.oneIn(3) ? replace(key, value) : alter(value);
        }
        if (value instanceof Value.Struct struct) {
            Value.Struct.Builder out = Value.struct();
            struct.fields().forEach((name, field) -> out.put(name, walk(name, field)));
            return out.build();
        }
        return value instanceof Value.Items list
                ? Value.items(list.items().stream()
                        .map(item -> walk(key + "[]", item))
                        .toList())
                : value;
    }

    private Value replace(String key, Value value) {
        int depth = dice.many();
        return switch (dice.below(8)) {
            case 0, 1 -> raw(dice.pick(ODD));
            case 2 -> dice.pick(parts);
            case 3 -> raw("[".repeat(depth) + value + "]".repeat(depth));
            case 4 ->
                raw(("{" + Value.of(key) + ": ").repeat(key.length() < 20 ? depth : 1)
                        + value
                        + "}".repeat(key.length() < 20 ? depth : 1));
            default -> dice.pick(byKey.get(key));
        };
    }

    private Value alter(Value value) {
        if (value instanceof Value.Struct struct && !struct.fields().isEmpty()) {
            String key = dice.pick(List.copyOf(struct.fields().keySet()));
            String other = dice.pick(keys);
            return switch (dice.below(6)) {
                case 0, 1 -> struct.without(key);
                case 2 -> struct.without(key).with(other, struct.get(key));
                case 3 -> struct.without(key).with(TextMutations.word(key, other, dice), struct.get(key));
                case 4 -> struct.with(other, dice.pick(byKey.getOrDefault(other, parts)));
                default ->
                    raw("{" + Value.of(key) + ": null, " + struct.toString().substring(1));
            };
        }
        if (value instanceof Value.Items list && !list.items().isEmpty()) {
            List<Value> items = new ArrayList<>(list.items());
            int at = dice.below(items.size());
            switch (dice.below(4)) {
                case 0 -> items.remove(at);
                case 1 -> Collections.swap(items, at, dice.below(items.size()));
                case 2 -> items.add(items.get(at));
                default ->
                    items.addAll(Collections.nCopies(
                            Math.min(
                                    dice.many(),
                                    30_000 / items.get(at).toString().length()),
                            items.get(at)));
            }
            return Value.items(items);
        }
        if (value instanceof Value.Text text) {
            boolean isJson = text.value().startsWith("{") || text.value().startsWith("[");
            return Value.of(
                    isJson
                            ? mutate(text.value(), dice)
                            : dice.oneIn(2)
                                    ? dice.pick(dice.oneIn(4) ? keys : texts)
                                    : TextMutations.word(text.value(), dice.pick(texts), dice));
        }
        return value instanceof Value.Ref
                ? new Value.Ref(dice.pick(texts))
                : raw(dice.pick(value instanceof Num ? TextMutations.NUMBERS : ODD));
    }

    private Value raw(String json) {
        filling = json;
        return HOLE;
    }
}
