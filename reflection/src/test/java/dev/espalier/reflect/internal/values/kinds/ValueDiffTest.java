package dev.espalier.reflect.internal.values.kinds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Difference;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Policy;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueDiffTest {
    private static final List<String> KEYS = List.of("a", "b", "c", "value", "$type", "$opaque", "$ref");
    private static final Schema TYPES = Schema.fromValue(JsonValueReader.parse("""
            {"Bag": {"form": "struct", "fields": [{"name": "a", "kind": "orderedmap<string,int>"}, {"name": "b", "kind": "map<string,int>"}]}}"""));

    @Test
    void underAnyPoliciesTheDifferencesTurnOneValueIntoTheOther() {
        for (int seed = 0; seed < 5_000; seed++) {
            Random random = new Random(seed);
            Value before = random(random, 4);
            Value after = mutated(random, before);
            List<Policy> policies = Arrays.stream(Policy.values())
                    .filter(policy -> random.nextInt(3) == 0)
                    .toList();

            List<Difference> found =
                    ValueDiff.with(policies.toArray(Policy[]::new)).between(FieldPath.root(), before, after);

            Value forward = before;
            Value back = after;
            for (Difference each : found) {
                assertThat(each.before()).as("seed %d", seed).isNotEqualTo(each.after());
                assertThat(each.after() == null && policies.contains(Policy.WHOLE_IF_KEY_REMOVED))
                        .as("seed %d", seed)
                        .isFalse();
                assertThat(each.before() == null && policies.contains(Policy.WHOLE_IF_KEY_ADDED))
                        .as("seed %d", seed)
                        .isFalse();
                forward = written(forward, each.path().steps(), each.after());
                back = written(back, each.path().steps(), each.before());
            }
            assertThat(forward).as("seed %d", seed).isEqualTo(after);
            assertThat(back).as("seed %d", seed).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PLAIN_JSON | {'$ref': 1, 'x': 1} | {'$ref': 1, 'x': 2} | p | p.x
            WHOLE_IF_KEY_REMOVED | {'x': null} | {} | p.x | p
            WHOLE_IF_KEY_ADDED | {} | {'x': null} | p.x | p
            WHOLE_IF_WRAPPED | {'$type': 'T', 'value': 1} | {'$type': 'T', 'value': 1.0} | p.value | p
            WHOLE_IF_OPAQUE | {'$opaque': '', 'x': 1} | {'$opaque': '', 'x': 2} | p.x | p
            ITEMS_AROUND_OPAQUE | [{'$opaque': ''}, 1] | [{'$opaque': ''}, 2] | p | p[1]
            """)
    void aPolicyDecidesHowDeepADifferenceLies(Policy policy, String before, String after, String without, String with) {
        assertThat(paths(ValueDiff.with(), before, after)).containsExactly(without);
        assertThat(paths(ValueDiff.with(policy), before, after)).containsExactly(with);
    }

    @Test
    void orderCountsOnlyInAMapThatIsDeclaredOrdered() {
        String before = "{'a': {'x': 1, 'y': 2}, 'b': {'x': 1, 'y': 2}}";
        String swapped = "{'b': {'y': 2, 'x': 1}, 'a': {'y': 2, 'x': 1}}";
        Kind bag = new Kind.Named("Bag");

        assertThat(paths(ValueDiff.with(), before, swapped)).isEmpty();
        assertThat(paths(ValueDiff.with().orderedBy(TYPES, bag), before, swapped))
                .containsExactly("p.a");
        assertThat(paths(
                        ValueDiff.with(Policy.WHOLE_IF_ORDERED_KEYS_ADDED).orderedBy(TYPES, bag),
                        "{'a': {}, 'b': {}}",
                        before))
                .containsExactly("p.a", "p.b.x", "p.b.y");
    }

    @Test
    void itStopsWhereItIsToldTo() {
        ValueDiff diff = ValueDiff.with().stoppingAt(FieldPath.parse("p.a")::equals);

        assertThat(paths(diff, "{'a': {'x': 1}, 'b': {'x': 1}}", "{'a': {'x': 2}, 'b': {'x': 2}}"))
                .containsExactly("p.a", "p.b.x");
    }

    private static List<String> paths(ValueDiff diff, String before, String after) {
        return diff
                .between(
                        FieldPath.parse("p"),
                        JsonValueReader.parse(before.replace('\'', '"')),
                        JsonValueReader.parse(after.replace('\'', '"')))
                .stream()
                .map(found -> found.path().toString())
                .toList();
    }

    private static Value random(Random random, int depth) {
        int size = random.nextInt(4);
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 0 -> size == 0 ? Value.ofNull() : Value.of(size);
            case 1 ->
                Value.items(Stream.generate(() -> random(random, depth - 1))
                        .limit(size)
                        .toList());
            default -> {
                Value.Struct.Builder struct = Value.struct();
                random.ints(size, 0, KEYS.size()).forEach(key -> struct.put(KEYS.get(key), random(random, depth - 1)));
                yield struct.build();
            }
        };
    }

    private static Value mutated(Random random, Value value) {
        if (random.nextInt(6) == 0) {
            return random(random, 2);
        }
        if (value instanceof Value.Struct struct) {
            Value.Struct.Builder out = Value.struct();
            struct.fields().forEach((key, part) -> out.put(random.nextInt(8) == 0 ? "d" : key, mutated(random, part)));
            return out.build();
        }
        return value instanceof Value.Items list
                ? Value.items(
                        list.items().stream().map(item -> mutated(random, item)).toList())
                : value;
    }

    private static Value written(Value whole, List<FieldPath.Step> steps, @Nullable Value part) {
        if (steps.isEmpty()) {
            return Objects.requireNonNull(part);
        }
        List<FieldPath.Step> rest = steps.subList(1, steps.size());
        if (steps.get(0) instanceof FieldPath.Key key) {
            Value.Struct struct = whole.asStruct();
            return part == null && rest.isEmpty()
                    ? struct.without(key.name())
                    : struct.with(key.name(), written(struct.get(key.name()), rest, part));
        }
        int at = ((FieldPath.Index) steps.get(0)).position();
        List<Value> items = new ArrayList<>(whole.asList());
        items.set(at, written(items.get(at), rest, part));
        return Value.items(items);
    }
}
