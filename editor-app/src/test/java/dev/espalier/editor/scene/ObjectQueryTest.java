package dev.espalier.editor.scene;

import static dev.espalier.editor.scene.ObjectScenes.addOrc;
import static dev.espalier.editor.scene.ObjectScenes.at;
import static dev.espalier.editor.scene.ObjectScenes.bag;
import static dev.espalier.editor.scene.ObjectScenes.bytes;
import static dev.espalier.editor.scene.ObjectScenes.hand;
import static dev.espalier.editor.scene.ObjectScenes.open;
import static dev.espalier.editor.scene.ObjectScenes.orcWorld;
import static dev.espalier.editor.scene.ObjectScenes.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.check.WorldCheckJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.QueryJob;
import dev.espalier.editor.scene.ObjectScenes.Bag;
import dev.espalier.editor.scene.ObjectScenes.Hand;
import dev.espalier.editor.scene.ObjectScenes.Rope;
import dev.espalier.editor.scene.ObjectScenes.Weapon;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class ObjectQueryTest {
    private static List<String> names(World world, String expr, String sort) {
        return run(world, QueryJob.of(new WorldQuery(expr, 0, 100, sort))).rows().stream()
                .map(QueryRow::name)
                .toList();
    }

    @Test
    void aGameAndItsFileGiveTheSameRows() {
        for (boolean file : List.of(false, true)) {
            World game = orcWorld();
            addOrc(game, "Imp");
            Bag bag = bag(game, "Imp");
            Hand hand = hand(game, "Imp");
            ((Rope) bag.items.get(0)).length = 1;
            hand.weapon = new Weapon();
            bag.rules.speed = 7;
            bag.counts.put("b", 4);
            bag.tags.add("b");
            bag.extra = new ArrayList<>(List.of("x"));
            bag.owner = at(game, "Orc");
            game.hierarchy().rename(at(game, "Imp/Arm"), "Claw");
            World world = file ? open(bytes(game)) : game;
            Map<String, String> cases = new LinkedHashMap<>();
            cases.put("Hand.weapon.range == 9", "Arm");
            cases.put("Hand.weapon.$type == \"Bow\"", "Arm");
            cases.put("Bag.items[0].length == 1", "Imp");
            cases.put("Bag.items[*].length == 3", "Orc");
            cases.put("Bag.rules.speed > 5", "Imp");
            cases.put("Hand.bag.rules.speed == 2", "Arm");
            cases.put("Bag.counts.b == 4", "Imp");
            cases.put("Bag.tags.length == 3", "Imp");
            cases.put("Bag.tags[*] == \"b\"", "Imp");
            cases.put("Bag.extra == 5", "Orc");
            cases.put("Bag.extra.value == 5", "Orc");
            cases.put("Bag.extra[0] == \"x\"", "Imp");
            cases.put("Bag.owner == null", "Orc");
            cases.forEach((expr, name) -> assertThat(names(world, expr, ""))
                    .as("%s, file %s", expr, file)
                    .containsExactly(name));
            assertThat(names(world, "Bag", "Bag.items[0].length")).containsExactly("Imp", "Orc");
            assertThat(names(world, "Bag", "-Bag.rules.speed")).containsExactly("Imp", "Orc");
        }
    }

    @Test
    void theRowsOfAFileShowWhatThoseOfAGameDo() {
        World game = orcWorld();
        bag(game, "Orc").ring = bag(game, "Orc").chain = null;
        bag(game, "Orc").lost = null;
        World file = open(bytes(game));
        BiFunction<World, Boolean, Value> hand =
                (world, brief) -> run(world, QueryJob.of(new WorldQuery("Hand", 0, 1, null, brief)))
                        .rows()
                        .get(0)
                        .components()
                        .get("Hand");
        assertThat(hand.apply(file, false)).isEqualTo(hand.apply(game, false));
        assertThat(hand.apply(file, true).asStruct().get("rules"))
                .isEqualTo(hand.apply(game, true).asStruct().get("rules"));
    }

    @Test
    void aCheckFindsAReferenceToASharedObjectThatIsGone() {
        World game = orcWorld();
        String scene = new String(bytes(game), StandardCharsets.UTF_8);
        assertThat(run(open(bytes(game)), new WorldCheckJob()).problems()).isEmpty();
        World broken = open(scene.replace("\"Bag.rules\": {", "\"other\": {").getBytes(StandardCharsets.UTF_8));
        assertThat(run(broken, new WorldCheckJob()).problems())
                .hasSize(2)
                .allMatch(problem -> problem.toString().contains("Bag.rules")
                        && problem.toString().contains("DANGLING"));
    }
}
