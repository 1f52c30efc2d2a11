package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.Fixtures.Everything;
import dev.espalier.reflect.Fixtures.Item;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PathsInObjectsTest {
    private final Registry registry = new Registry();
    private final TypeInfo<Everything> type = registry.type(Everything.class);

    @Test
    void readingAndRewritingAnyPathAgreesWithTheWholeValue() {
        Random random = new Random(3);
        for (int i = 0; i < 40; i++) {
            Everything all = Fixtures.random(random);
            Value whole = type.toValue(all);
            ValueTrees.walk(whole, (path, part) -> {
                assertThat(type.read(all, path)).as("%s", path).isEqualTo(part);
                assertThat(type.toValue(type.write(all, path, part)))
                        .as("%s", path)
                        .isEqualTo(whole);
            });
        }
    }

    @Test
    void aWriteChangesMutableOwnersInPlaceAndRebuildsRecords() {
        Everything all = new Everything();
        List<Item> items = all.items;
        items.add(new Item("rope", 1));

        assertThat(type.write(all, FieldPath.parse("items[0].count"), Value.of(7)))
                .isSameAs(all);
        assertThat(all.items).isSameAs(items).containsExactly(new Item("rope", 7));
    }

    @Test
    void immutableCollectionsAndRootsAreRebuilt() {
        record Bag(List<Item> items, Map<String, Integer> stats) {}
        TypeInfo<Bag> bags = registry.type(Bag.class);
        Bag bag = new Bag(List.of(new Item("rope", 1)), Map.of("a", 1));

        Bag next = bags.write(bags.set(bag, "items[0].name", "chain"), FieldPath.parse("stats.b"), Value.of(2));

        assertThat(next).isEqualTo(new Bag(List.of(new Item("chain", 1)), Map.of("a", 1, "b", 2)));
        assertThat(bag).isEqualTo(new Bag(List.of(new Item("rope", 1)), Map.of("a", 1)));
    }

    @Test
    void settingWhatWasGotBeforeAWritePutsTheSameObjectBack() {
        Everything all = Fixtures.random(new Random(4));
        Object items = type.get(all, "items");

        type.write(all, FieldPath.parse("items"), JsonValueReader.parse("[{\"name\": \"new\"}]"));
        assertThat(all.items).containsExactly(new Item("new", 0));
        type.set(all, "items", items);

        assertThat(all.items).isSameAs(items);
    }

    @Test
    void aWriteIntoASetOrAKeyRehashesIt() {
        Everything all = new Everything();
        all.seen.addAll(List.of(Ref.at(1), Ref.at(2)));
        all.guards.put(Ref.at(1), Ref.at(2));

        type.write(all, FieldPath.parse("seen[0]"), new Value.Ref("5v1"));
        type.write(all, FieldPath.parse("guards[0][0]"), new Value.Ref("6v1"));
        type.write(all, FieldPath.parse("guards[0][1]"), new Value.Ref("7v1"));

        assertThat(all.seen).isEqualTo(Set.of(Ref.at(2), Ref.at(5)));
        assertThat(all.guards).isEqualTo(Map.of(Ref.at(6), Ref.at(7)));
    }

    @Test
    void aRefusedWriteChangesNothing() {
        Everything all = new Everything();
        all.items.add(new Item("rope", 1));
        all.seen.addAll(List.of(Ref.at(1), Ref.at(2)));
        Value before = type.toValue(all);

        for (List<String> fault : List.of(
                List.of("items[0].count", "-1", "items[0].count: refused: count is negative"),
                List.of("items[1]", "{}", "items[1]: no such item; the list has 1"),
                List.of("items", "[{}, 3]", "items[1]: expected an object"),
                List.of("seen[0]", "\"2v1\"", "seen: a set holds each item once"),
                List.of("single", "{}", "single: expected a number"),
                List.of("whole.x", "1", "whole: expected an object"),
                List.of("held.count", "1", "held: expected an object"),
                List.of("stats.none.x", "1", "stats.none: no such key"),
                List.of("nothing", "1", "nothing: Everything has no such field"),
                List.of("", "null", "the whole value cannot be null"))) {
            assertThatThrownBy(
                            () -> type.write(all, FieldPath.parse(fault.get(0)), JsonValueReader.parse(fault.get(1))))
                    .isInstanceOf(ValueException.class)
                    .hasMessageStartingWith(fault.get(2));
        }
        assertThatThrownBy(() -> type.set(all, "whole", "ten")).hasMessage("whole: expected int, found String");
        assertThat(type.toValue(all)).isEqualTo(before);
    }

    static final class Health {
        int hp = 10;
        List<Item> items = List.of(new Item("rope", 3));

        @EditorAction
        @Tooltip("Adds health")
        int heal(@StoredName("amount") @Range(min = 0) int amount) {
            hp += amount;
            return hp;
        }

        String say(Object thing) {
            return "object " + thing;
        }

        String say(String thing) {
            return "text " + thing;
        }

        void die() {
            if (hp > 0) {
                throw new IllegalStateException("not today");
            }
        }
    }

    record Counter(int count) {
        @EditorAction
        Counter next() {
            return new Counter(count + 1);
        }
    }

    @Test
    void javaCallersInvokeAnyMethodByNameOrPath() {
        TypeInfo<Health> health = registry.type(Health.class);

        assertThat(health.invoke(new Health(), "heal", (short) 5)).isEqualTo(15);
        assertThat(health.invoke(new Health(), "say", "hi")).isEqualTo("text hi");
        assertThat(health.invoke(new Health(), "items[0].count")).isEqualTo(3);
        assertThatThrownBy(() -> health.invoke(new Health(), "die")).hasMessage("not today");
        assertThatThrownBy(() -> health.invoke(new Health(), "heal", "x"))
                .hasMessage("Health has no method heal(String)");
    }

    @Test
    void onlyEditorActionsAreInvokedWithValues() {
        TypeInfo<Health> health = registry.type(Health.class);
        Health target = new Health();

        assertThat(health.invokeAction(target, "heal", List.of(Value.of(5)))).isEqualTo(Value.of(15));
        assertThat(health.def().actions().get(0).tooltip()).isEqualTo("Adds health");
        assertThatThrownBy(() -> health.invokeAction(target, "die", List.of()))
                .hasMessage("Health has no editor action die; it has heal");
        assertThatThrownBy(() -> health.invokeAction(target, "heal", List.of()))
                .hasMessage("heal takes 1 argument, found 0");
        assertThatThrownBy(() -> health.invokeAction(target, "heal", List.of(Value.of(true))))
                .hasMessageStartingWith("amount: expected a whole number");
        assertThat(target.hp).isEqualTo(15);
    }

    @Test
    void aRecordsActionGivesItsReplacement() {
        TypeInfo<Counter> counter = registry.type(Counter.class);

        assertThat(RegistryInternals.entryOf(counter).actions().get("next").replaces())
                .isTrue();
        assertThat(counter.invokeAction(new Counter(1), "next", List.of())).isEqualTo(counter.toValue(new Counter(2)));
    }
}
