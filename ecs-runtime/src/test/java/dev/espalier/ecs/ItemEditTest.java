package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edit {@code item}, which leaves the rest of a collection to the game. */
class ItemEditTest {
    static final class Shot {
        int age;
        transient Object sprite = new Object();
    }

    static final class Gun {
        List<Shot> shots = new ArrayList<>();
        ArrayDeque<Shot> queue = new ArrayDeque<>();
        Set<Shot> fired = new HashSet<>();
        Map<String, Shot> named = new LinkedHashMap<>();
        Map<Integer, Integer> scores = new TreeMap<>(Map.of(1, 10, 2, 20));
        Map<Integer, Shot> bySlot = new HashMap<>();
        Set<String> tags = new HashSet<>(Set.of("b", "c"));
        int[] numbers = {1, 2, 3};
        List<String> fixed = List.of("a", "b");
        int rounds;
    }

    record Belt(List<Integer> sizes) {}

    private final World world = new World();
    private final Gun gun = new Gun();
    private final Entity entity = world.create(gun, new Belt(List.of(1, 2)));
    private final Shot first = new Shot();
    private final Shot second = new Shot();
    private final Shot later = new Shot();

    private Edit edit(String path, String rest) {
        String[] place = path.split(" ", 2);
        return Edit.fromValue(JsonValueReader.parse(("{'op': 'item', 'entity': '" + entity + "', 'component': '"
                        + place[0] + "', 'path': '" + place[1] + "', " + rest + "}")
                .replace('\'', '"')));
    }

    private List<Edit> apply(String path, String rest) {
        return world.apply(List.of(edit(path, rest))).undo();
    }

    @Test
    void ofItemsThatLookAlikeTheNamedOneGoesAndComesBack() {
        List<Shot> shots = gun.shots;
        shots.addAll(List.of(first, second));
        List<Edit> undo = apply("Gun shots", "'action': 'remove', 'at': 0");
        assertThat(gun.shots).isSameAs(shots).containsExactly(second);
        shots.add(later);
        second.age = 5;
        List<Edit> redo = world.apply(undo).undo();
        assertThat(shots).containsExactly(first, second, later);
        assertThat(second.age).isEqualTo(5);
        Collections.reverse(shots);
        world.apply(redo);
        assertThat(shots).containsExactly(later, second);
    }

    @Test
    void anAddedMovedOrCopiedItemIsFoundAgainWhereverTheGamePutIt() {
        gun.queue.addAll(List.of(first, second));
        List<Edit> unmove = apply("Gun queue", "'action': 'move', 'at': 0, 'to': 1");
        List<Edit> unadd = apply("Gun queue", "'action': 'add', 'value': {'age': 7}");
        List<Edit> uncopy = apply("Gun queue", "'action': 'copy', 'at': 2");
        assertThat(gun.queue)
                .startsWith(second, first)
                .doesNotHaveDuplicates()
                .extracting(shot -> shot.age)
                .containsExactly(0, 0, 7, 7);
        gun.queue.addFirst(later);
        gun.queue.removeLast();
        List.of(uncopy, unadd, unmove).forEach(world::apply);
        assertThat(gun.queue).containsExactly(first, later, second);
    }

    @Test
    void setsAndMapsAreChangedByKey() {
        gun.named.put("one", first);
        gun.named.put("two", second);
        gun.tags.add("a");
        gun.fired.add(first);
        List<List<Edit>> undos = List.of(
                apply("Gun named", "'action': 'rename', 'key': 'one', 'to': '$1'"),
                apply("Gun scores", "'action': 'remove', 'key': 1"),
                apply("Gun scores", "'action': 'add', 'key': 3, 'value': 30"),
                apply("Gun tags", "'action': 'remove', 'at': 0, 'key': 'b'"),
                apply("Gun fired", "'action': 'remove', 'at': 0, 'key': {'age': 9}"));
        assertThat(gun.named).containsExactly(Map.entry("$1", first), Map.entry("two", second));
        assertThat(gun.scores).isEqualTo(Map.of(2, 20, 3, 30));
        assertThat(gun.tags).containsOnly("a", "c");
        assertThat(gun.fired).isEmpty();
        gun.named.put("$1", later);
        gun.scores.put(2, 21);
        gun.tags.remove("c");
        undos.forEach(world::apply);
        assertThat(gun.named).containsExactly(Map.entry("one", later), Map.entry("two", second));
        assertThat(gun.scores).isEqualTo(Map.of(1, 10, 2, 21));
        assertThat(gun.tags).containsOnly("a", "b");
        assertThat(gun.fired).containsOnly(first);
    }

    @Test
    void aWriteInsideASetOrAMapIsTakenBackAlone() {
        gun.bySlot.put(5, first);
        List<Edit> undo = world.apply(List.of(
                        set("scores[0][1]", Value.of(11)),
                        set("bySlot[0][1].age", Value.of(3)),
                        set("tags[0]", Value.of("x")),
                        set("scores[1][0]", Value.of(4))))
                .undo();
        assertThat(first.age).isEqualTo(3);
        assertThat(gun.scores).isEqualTo(Map.of(1, 11, 4, 20));
        gun.scores.put(0, 0);
        gun.scores.put(4, 21);
        gun.bySlot.put(1, later);
        gun.tags.add("a");
        List<Edit> redo = world.apply(undo).undo();
        assertThat(gun.scores).isEqualTo(Map.of(0, 0, 1, 10, 2, 21));
        assertThat(gun.bySlot).isEqualTo(Map.of(1, later, 5, first));
        assertThat(first.age).isZero();
        assertThat(gun.tags).containsOnly("a", "b", "c");
        world.apply(redo);
        assertThat(gun.scores).isEqualTo(Map.of(0, 0, 1, 11, 4, 21));
        assertThat(gun.tags).containsOnly("a", "x", "c");
    }

    private Edit set(String path, Value value) {
        return Edit.set(entity.toString(), "Gun", FieldPath.parse(path), value);
    }

    @Test
    void aNullItemIsAnItemLikeAnyOther() {
        gun.shots.addAll(Arrays.asList(null, first));
        List<Edit> undo = apply("Gun shots", "'action': 'move', 'at': 0, 'to': 1");
        assertThat(gun.shots).containsExactly(first, null);
        world.apply(undo);
        assertThat(gun.shots).containsExactly(null, first);
    }

    @Test
    void arraysAndImmutableCollectionsAreReplaced() {
        List<Edit> undo = apply("Gun numbers", "'action': 'remove', 'at': 1");
        gun.numbers[0] = 9;
        world.apply(undo);
        apply("Gun fixed", "'action': 'add', 'at': 0, 'value': 'z'");
        apply("Belt sizes", "'action': 'move', 'at': 1, 'to': 0");
        assertThat(gun.numbers).containsExactly(9, 2, 3);
        assertThat(gun.fixed).containsExactly("z", "a", "b");
        assertThat(world.get(entity, Belt.class).sizes()).containsExactly(2, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        shots  | 'action': 'remove', 'at': 4 | Gun.shots: that item is no longer there
        shots  | 'action': 'remove' | name the item
        shots  | 'action': 'swap', 'at': 0 | add, copy, remove, move or rename
        shots  | 'action': 'add' | add needs
        tags   | 'action': 'add', 'value': 'b' | each item once
        scores | 'action': 'add', 'value': 1 | entry needs a
        scores | 'action': 'rename', 'key': 1, 'to': 2 | already a key 2
        rounds | 'action': 'add', 'value': 1 | expected a list, a set or a map
        """)
    void aRefusalTakesBackTheWholePatch(String field, String rest, String message) {
        gun.shots.addAll(List.of(first, second));
        assertThatThrownBy(() -> world.apply(
                        List.of(edit("Gun shots", "'action': 'remove', 'at': 0"), edit("Gun " + field, rest))))
                .isInstanceOf(EcsException.class)
                .hasMessageContaining(message);
        assertThat(gun.shots).containsExactly(first, second);
        assertThat(gun.tags).containsOnly("b", "c");
        assertThat(gun.scores).isEqualTo(Map.of(1, 10, 2, 20));
    }
}
