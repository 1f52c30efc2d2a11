package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.Fixtures.Everything;
import dev.espalier.reflect.Fixtures.Link;
import dev.espalier.reflect.Fixtures.Node;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValuesOfObjectsTest {
    private final Registry registry = new Registry();
    private final TypeInfo<Everything> everything = registry.type(Everything.class);

    @Test
    void everyKindSurvivesJsonAndIsAlreadyCanonical() {
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            Everything original = Fixtures.random(random);
            Value value = everything.toValue(original);
            Value parsed = JsonValueReader.parse(value.toString());

            assertThat(everything.fromValue(parsed, null))
                    .usingRecursiveComparison()
                    .withComparatorForType(Float::compare, Float.class)
                    .withComparatorForType(Double::compare, Double.class)
                    .isEqualTo(original);
            assertThat(registry.schema().conform(new Kind.Named(everything.name()), parsed))
                    .hasToString(value.toString());
        }
    }

    @Test
    void oddNumbersComeBackExactly() {
        record Numbers(List<Float> floats, long large) {}
        TypeInfo<Numbers> type = registry.type(Numbers.class);
        List<Float> odd = List.of(Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, -0f);

        String json = type.toValue(new Numbers(odd, 9007199254740993L)).toString();
        Numbers back = type.fromValue(JsonValueReader.parse(json), null);

        assertThat(json).contains("\"NaN\"", "\"-Infinity\"", "-0.0", "\"9007199254740993\"");
        assertThat(back.floats()).isEqualTo(odd);
        assertThat(back.large()).isEqualTo(9007199254740993L);
    }

    @Test
    void aFaultNamesItsPlace() {
        Map.of(
                        "{\"single\": {}}", "single: expected a number",
                        "{\"whole\": null}", "whole: expected a whole number",
                        "{\"tiny\": 200}", "tiny: expected a whole number from -128 to 127",
                        "{\"mood\": \"SAD\"}", "mood: expected a Mood (CALM, ANGRY)",
                        "{\"items\": [{\"count\": -1}]}", "items[0]: Item refused this value: count is negative",
                        "{\"order\": {\"$type\": \"Dance\"}}", "order: expected a $type",
                        "{\"seen\": [\"1v1\", \"1v1\"]}", "seen: a set holds each item once",
                        "{\"guards\": [[\"1v1\", 5]]}", "guards[0][1]: expected an entity reference",
                        "{\"target\": {\"$entity\": \"hero\"}}", "target: expected an entity handle",
                        "{\"colour\": 1}", "colour: Everything has no such field")
                .forEach((json, message) -> assertThatThrownBy(
                                () -> everything.fromValue(JsonValueReader.parse(json), null))
                        .isInstanceOf(ValueException.class)
                        .hasMessageStartingWith(message));
    }

    static class Body {
        static int instances;
        private int mass = 5;
        transient String cache = "empty";

        @Opaque
        Object engine = "default engine";

        List<Link> links = new ArrayList<>();

        int mass() {
            return mass;
        }
    }

    static final class HeavyBody extends Body {
        @FormerNames("weight")
        int extra;
    }

    @Test
    void privateAndInheritedFieldsCountButStaticAndTransientOnesDoNot() {
        assertThat(registry.type(HeavyBody.class).def().fields())
                .extracting(FieldDef::name)
                .containsExactly("mass", "engine", "links", "extra");
    }

    @Test
    void absentFieldsTakeDefaultsAndFormerNamesAreRead() {
        HeavyBody body = registry.type(HeavyBody.class)
                .fromValue(JsonValueReader.parse("{\"weight\": 3, \"engine\": null}"), null);

        assertThat(body.extra).isEqualTo(3);
        assertThat(body.mass()).isEqualTo(5);
        assertThat(body.engine).isEqualTo("default engine");
    }

    @Test
    void opaqueAndTransientPartsAreCarriedOverWithoutTouchingTheOldObject() {
        TypeInfo<Body> type = registry.type(Body.class);
        Body old = new Body();
        old.cache = "warm";
        old.engine = new Object();
        old.links = List.of(new Link(Ref.at(1), "first"), new Link(Ref.at(2), "second"), new Link(Ref.at(3), "third"));
        Value before = type.toValue(old);
        List<Value> links = before.asStruct().get("links").asList();
        Value edited = links.get(0).asStruct().with("to", new Value.Ref("9v1"));

        Body next = type.fromValue(before.asStruct().with("links", Value.items(List.of(links.get(2), edited))), old);

        assertThat(next.cache).isEqualTo("warm");
        assertThat(next.engine).isSameAs(old.engine);
        assertThat(next.links.get(0)).isSameAs(old.links.get(2));
        assertThat(next.links.get(1).handle).isEqualTo("first");
        assertThat(next.links.get(1).to).isEqualTo(Ref.at(9));
        assertThat(type.toValue(old)).isEqualTo(before);
    }

    @Test
    void aSubclassInAFieldKeepsItsClassAndItsFields() {
        record Holder(Body body, int count) {}
        TypeInfo<Holder> type = registry.type(Holder.class);
        Holder holder = new Holder(new HeavyBody(), 1);
        Value.Struct value = type.toValue(holder).asStruct();

        assertThat(value.get("body").asStruct().get("$type")).isEqualTo(Value.of(HeavyBody.class.getCanonicalName()));
        assertThat(type.fromValue(value, null).body())
                .isInstanceOfSatisfying(
                        HeavyBody.class,
                        body -> assertThat(body.mass()).isEqualTo(holder.body().mass()));
    }

    @Test
    void aCycleIsMarkedAndClosesOnTheNewObject() {
        TypeInfo<Node> type = registry.type(Node.class);
        Node parent = new Node();
        Node child = new Node();
        parent.children.add(child);
        child.next = parent;

        Value value = type.toValue(parent);
        Node rebuilt = type.fromValue(value, parent);

        assertThat(FieldPath.parse("children[0].next").get(value).toString()).contains("$opaque", "cycle");
        assertThat(rebuilt).isNotSameAs(parent);
        assertThat(rebuilt.children.get(0).next).isSameAs(rebuilt);
    }

    @Test
    void deepAndDenseGraphsEndInAValueThatCanBeParsed() {
        List<Node> nodes = Stream.generate(Node::new).limit(20_000).toList();
        for (int i = 1; i < nodes.size(); i++) {
            nodes.get(i - 1).next = nodes.get(i);
            nodes.get(i - 1).children.add(nodes.get(i));
        }

        Value value = registry.type(Node.class).toValue(nodes.get(0));

        assertThat(ValueTrees.holdsOpaque(JsonValueReader.parse(value.toString())))
                .isTrue();
    }

    @Test
    void anUnreadableFieldLeavesTheOthersReadable() {
        record Fragile(List<String> names, Object thing, int count) {}
        List<String> whole = new ArrayList<>(List.of("a"));
        List<String> broken = whole.subList(0, 1);
        whole.add("b");
        Object rude = new Thread() {
            @Override
            public String toString() {
                throw new IllegalStateException();
            }
        };

        Value.Struct value = registry.type(Fragile.class)
                .toValue(new Fragile(broken, rude, 4))
                .asStruct();

        assertThat(value.get("names").toString()).contains("$opaque", "ConcurrentModificationException");
        assertThat(ValueTrees.isOpaque(value.get("thing"))).isTrue();
        assertThat(value.get("count")).isEqualTo(Value.of(4));
    }

    @Test
    void aSortedSetKeepsTheComparatorThatItsConstructorGaveIt() {
        assertThat(registry.type(Ranking.class)
                        .fromValue(JsonValueReader.parse("{\"names\": [\"a\", \"b\"]}"), null)
                        .names)
                .containsExactly("b", "a");
    }

    static final class Ranking {
        final Set<String> names = new TreeSet<>(Comparator.reverseOrder());
    }

    @Test
    void equalityHashAndWalkGoByStructure() {
        Everything one = Fixtures.random(new Random(2));
        Everything twin = Fixtures.random(new Random(2));
        List<String> paths = new ArrayList<>();
        everything.walk(one, (path, value) -> paths.add(path.toString()));

        assertThat(everything.equal(one, twin)).isTrue();
        assertThat(everything.hash(one)).isEqualTo(everything.hash(twin));
        assertThat(paths).startsWith("", "flag").contains("grid[1][0]");
        twin.grid[1][0]++;
        assertThat(everything.equal(one, twin)).isFalse();
    }
}
