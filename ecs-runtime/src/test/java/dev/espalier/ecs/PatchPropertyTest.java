package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Parts.Follow;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Squad;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatchPropertyTest {
    private final World world = new World();
    private Random random;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void aPatchThenItsInverseChangesNothingAndARefusedOneNotEvenTheNextHandles(long seed) {
        random = new Random(seed);
        world.createAll(25, i -> List.of(new Health(), new Squad(), new Follow(null), new Frozen()));
        world.each(Squad.class, squad -> squad.banner = random.nextBoolean() ? new Object() : null);
        world.each(Health.class, health -> health.hp = random.nextInt(99));
        world.pool(Health.class).sort(Comparator.comparingInt(health -> health.hp));
        String start = state();
        Deque<List<Edit>> history = new ArrayDeque<>();
        int refused = 0;
        for (int round = 0; round < 150; round++) {
            String before = state();
            String slots = slots();
            List<Edit> undo;
            try {
                undo = world.apply(randomPatch()).undo();
            } catch (EcsException e) {
                assertThat(e.reason()).as(e.getMessage()).isNotEqualTo(EcsException.Reason.GAME_FAILED);
                assertThat(state() + slots()).isEqualTo(before + slots);
                refused++;
                continue;
            }
            String after = state();
            List<Edit> redo = world.apply(undo).undo();
            assertThat(state()).isEqualTo(before);
            history.push(world.apply(redo).undo());
            assertThat(state()).isEqualTo(after);
        }
        assertThat(refused).as("both outcomes were tried").isBetween(5, 145);
        history.forEach(world::apply);
        assertThat(state()).isEqualTo(start);
    }

    private List<Edit> randomPatch() {
        List<String> known = new ArrayList<>(
                world.view().collect().stream().map(Entity::toString).toList());
        List<Edit> edits = new ArrayList<>();
        edits.add(Edit.create(
                "new",
                "made",
                null,
                Value.struct().put("Health", Value.struct().build()).build()));
        known.add("$new");
        for (int i = random.nextInt(5); i >= 0; i--) {
            edits.add(randomEdit(known.get(random.nextInt(known.size())), known.get(random.nextInt(known.size()))));
        }
        return edits;
    }

    private Edit randomEdit(String entity, String other) {
        Value ref = new Value.Ref(other);
        return switch (random.nextInt(13)) {
            case 0 -> Edit.set(entity, "Health", FieldPath.parse("hp"), Value.of(random.nextInt()));
            case 1 ->
                Edit.put(entity, "Follow", Value.struct().put("target", ref).build());
            case 2 ->
                Edit.put(
                        entity,
                        "Squad",
                        Value.struct()
                                .put("members", Value.items(List.of(ref, ref)))
                                .build());
            case 3 -> Edit.remove(entity, List.of("Health", "Squad", "Frozen").get(random.nextInt(3)));
            case 4 -> Edit.destroy(entity);
            case 5 -> Edit.destroySubtree(entity);
            case 6, 7 -> Edit.reparent(entity, other, random.nextInt(4));
            case 8 -> Edit.reparent(entity, null, random.nextInt(20));
            case 9 -> Edit.rename(entity, random.nextBoolean() ? null : "n" + random.nextInt(9));
            case 10 -> Edit.duplicate(List.of(entity, other));
            case 11 ->
                Edit.put(
                        Edit.GLOBALS,
                        "Follow",
                        Value.struct().put("target", ref).build());
            default ->
                Edit.fromValue(Edit.put(entity, "Loose" + random.nextInt(30), ref)
                        .toValue()
                        .with("untyped", Value.of(true)));
        };
    }

    private String state() {
        Hierarchy tree = world.hierarchy();
        StringBuilder out =
                new StringBuilder(tree.roots() + " " + world.view(Health.class).collect());
        out.append(world.global(Follow.class).find());
        world.view().each(entity -> {
            Squad squad = world.find(entity, Squad.class);
            out.append(String.format(
                    "%n%s %s %s %s %s %s",
                    entity,
                    tree.name(entity),
                    tree.children(entity),
                    world.read(entity),
                    squad == null ? 0 : System.identityHashCode(squad.banner),
                    WorldInternals.inside(world).entities().origin(entity.bits())));
        });
        return out.toString();
    }

    private String slots() {
        SlotTable table = WorldInternals.inside(world).entities().slots();
        return Arrays.toString(table.generations())
                + Arrays.toString(table.free())
                + world.schema().types();
    }
}
