package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Undo reaches the object that was edited and no other, whatever the game has swapped or moved since. */
class SwappedObjectUndoTest {
    static final class Tint {
        float red;
    }

    static final class Weapon {
        int damage;
        Tint tint = new Tint();
        List<String> runes = new ArrayList<>(List.of("fire"));
    }

    record Stack(String item, int count) {}

    static final class Hand {
        Weapon weapon = new Weapon();
        List<Weapon> spare = new ArrayList<>();
        Map<Integer, Weapon> bySlot = new TreeMap<>();
        List<Stack> stacks = new ArrayList<>(List.of(new Stack("a", 1), new Stack("b", 2), new Stack("c", 3)));
        int[] pattern = {1, 2};
    }

    private final World world = new World();
    private final Hand hand = new Hand();
    private final Entity entity = world.create(hand);
    private final Weapon sword = hand.weapon;
    private final Weapon axe = new Weapon();

    private List<Edit> set(String path, String json) {
        return apply(List.of(Edit.set(entity.toString(), "Hand", FieldPath.parse(path), JsonValueReader.parse(json))));
    }

    private List<Edit> item(String path, String rest) {
        return apply(List.of(Edit.fromValue(JsonValueReader.parse(("{'op': 'item', 'entity': '" + entity
                        + "', 'component': 'Hand', 'path': '" + path + "', " + rest + "}")
                .replace('\'', '"')))));
    }

    private List<Edit> apply(List<Edit> edits) {
        return world.apply(edits).undo();
    }

    @Test
    void aFieldGoesBackIntoTheObjectThatTheGameHasPutAside() {
        axe.damage = 9;
        List<Edit> undo = set("weapon.damage", "5");
        hand.weapon = axe;

        List<Edit> redo = apply(undo);
        assertThat(List.of(sword.damage, axe.damage)).containsExactly(0, 9);
        apply(redo);
        assertThat(List.of(sword.damage, axe.damage)).containsExactly(5, 9);
        assertThat(hand.weapon).isSameAs(axe);
    }

    @Test
    void soDoesAReplacedObjectAndARemovedItem() {
        Tint swords = sword.tint;
        Tint axes = axe.tint;
        List<Edit> tinted = set("weapon.tint", "{\"red\": 1}");
        List<Edit> removed = item("weapon.runes", "'action': 'remove', 'at': 0");
        hand.weapon = axe;

        apply(removed);
        apply(tinted);
        assertThat(List.of(sword.tint, axe.tint)).containsExactly(swords, axes);
        assertThat(List.of(sword.runes, axe.runes)).containsOnly(List.of("fire"));
    }

    @Test
    void aValueInAListIsFoundWhereTheGameHasMovedIt() {
        List<Edit> undo = set("stacks[1].count", "20");
        hand.stacks.remove(0);
        apply(undo);
        assertThat(hand.stacks).containsExactly(new Stack("b", 2), new Stack("c", 3));

        List<Edit> lost = set("stacks[0].count", "20");
        hand.stacks.remove(0);
        assertThatThrownBy(() -> apply(lost)).hasMessageContaining("has replaced or removed", "stacks[0]");
        assertThat(hand.stacks).containsExactly(new Stack("c", 3));
    }

    @Test
    void anArrayIsFollowedThroughEditsThatResizeItButNotThroughTheGamesSwap() {
        List<Edit> first = set("pattern[0]", "7");
        apply(item("pattern", "'action': 'add', 'value': 3"));
        apply(apply(item("pattern", "'action': 'add', 'value': 4")));
        apply(first);
        assertThat(hand.pattern).containsExactly(1, 2, 4);

        int[] edited = hand.pattern;
        List<Edit> second = set("pattern[0]", "7");
        hand.pattern = new int[] {8};
        apply(second);
        assertThat(edited).startsWith(1);
        assertThat(hand.pattern).containsExactly(8);
    }

    @Test
    void theObjectsOfAReplacedComponentAreLeftAlone() {
        List<Edit> undo = set("weapon.damage", "5");
        Hand next = new Hand();
        next.weapon.damage = 9;
        world.put(entity, next);
        assertThatThrownBy(() -> apply(undo)).hasMessageContaining("has replaced or removed", "Hand.weapon");
        assertThat(List.of(sword.damage, next.weapon.damage)).containsExactly(5, 9);
    }

    @Test
    void anEditOfMoreObjectsThanAreRememberedIsUndone() {
        List<Hand> hands = IntStream.range(0, 5000).mapToObj(i -> new Hand()).toList();
        apply(apply(hands.stream()
                .map(each -> Edit.set(
                        world.create(each).toString(),
                        "Hand",
                        FieldPath.parse("weapon.damage"),
                        JsonValueReader.parse("5")))
                .toList()));
        assertThat(hands).allMatch(each -> each.weapon.damage == 0);
    }

    @Test
    void undoingEverythingRestoresEveryObjectHoweverTheGameShufflesThem() {
        Random random = new Random(7);
        List<Weapon> all = IntStream.range(0, 6).mapToObj(i -> new Weapon()).toList();
        IntStream.range(0, 6).forEach(i -> all.get(i).damage = i);
        Runnable shuffle = () -> {
            List<Weapon> order = new ArrayList<>(all);
            Collections.shuffle(order, random);
            hand.weapon = order.get(0);
            hand.spare = new ArrayList<>(order.subList(1, 3));
            hand.bySlot.clear();
            hand.bySlot.put(random.nextInt(3), order.get(3));
        };
        List<List<Edit>> undos = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            shuffle.run();
            String weapon =
                    List.of("weapon", "spare[0]", "spare[1]", "bySlot[0][1]").get(random.nextInt(4));
            String place = List.of(".damage", ".tint.red", ".tint", ".runes[0]").get(random.nextInt(4));
            String value =
                    place.equals(".tint") ? "{\"red\": 3}" : place.equals(".runes[0]") ? "\"ice\"" : "" + (i + 9);
            undos.add(0, set(weapon + place, value));
        }
        for (List<Edit> undo : undos) {
            shuffle.run();
            apply(undo);
        }
        assertThat(all).extracting(each -> each.damage).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(all).allMatch(each -> each.tint.red == 0 && each.runes.equals(List.of("fire")));
    }
}
