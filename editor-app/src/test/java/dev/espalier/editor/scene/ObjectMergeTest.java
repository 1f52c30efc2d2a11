package dev.espalier.editor.scene;

import static dev.espalier.editor.scene.ObjectScenes.at;
import static dev.espalier.editor.scene.ObjectScenes.bag;
import static dev.espalier.editor.scene.ObjectScenes.bytes;
import static dev.espalier.editor.scene.ObjectScenes.hand;
import static dev.espalier.editor.scene.ObjectScenes.load;
import static dev.espalier.editor.scene.ObjectScenes.open;
import static dev.espalier.editor.scene.ObjectScenes.orcWorld;
import static dev.espalier.editor.scene.ObjectScenes.rewrite;
import static dev.espalier.editor.scene.ObjectScenes.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.inspect.check.WorldCheckJob;
import dev.espalier.editor.scene.ObjectScenes.Aura;
import dev.espalier.editor.scene.ObjectScenes.Bag;
import dev.espalier.editor.scene.ObjectScenes.Bow;
import dev.espalier.editor.scene.ObjectScenes.Hand;
import dev.espalier.editor.scene.ObjectScenes.Rope;
import dev.espalier.editor.scene.ObjectScenes.Weapon;
import dev.espalier.editor.scene.merge.ConflictResolver;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.SceneComparison;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectMergeTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void start() {
        file = folder.resolve("orc.scene.json");
        Archives.pack(orcWorld(), file);
    }

    private SceneTree edited(Consumer<World> change) {
        World world = load(file);
        change.accept(world);
        return SceneTreeReader.read(bytes(world), "side");
    }

    private SceneTree merge(Consumer<World> ours, Consumer<World> theirs) {
        return SceneMerger.of(edited(world -> {}), edited(ours), edited(theirs)).tree();
    }

    private World loaded(SceneTree tree) throws IOException {
        assertThat(tree.conflicts()).isEmpty();
        return load(Files.write(folder.resolve("merged.scene.json"), SceneTreeWriter.scene(tree)));
    }

    private void assertConflicts(Consumer<World> one, Consumer<World> other) throws IOException {
        for (SceneTree merged : List.of(merge(one, other), merge(other, one))) {
            assertThat(merged.conflicts()).isNotEmpty();
            for (MergeSide side : MergeSide.values()) {
                World picked = loaded(ConflictResolver.pick(merged, merged.conflicts(), side));
                assertThat(run(open(bytes(picked)), new WorldCheckJob()).problems())
                        .isEmpty();
            }
        }
    }

    private static void moveToEnd(Map<String, Integer> map, String key) {
        map.put(key, map.remove(key));
    }

    @Test
    void aRewriteKeepsTheBytesAndAGameEqualsItsSave() throws IOException {
        SceneTree tree = SceneTreeReader.read(Files.readAllBytes(file), "file");
        assertThat(new String(SceneTreeWriter.scene(tree), StandardCharsets.UTF_8))
                .isEqualTo(Files.readString(file));
        assertThat(SceneComparison.between(tree, edited(world -> {}))).isEmpty();
    }

    @Test
    void theSubtypesOfBothSidesUnite() throws IOException {
        SceneTree merged = merge(world -> bag(world, "Orc").items.set(0, new Weapon()), world -> {
            bag(world, "Orc").extra = new Rope();
            bag(world, "Orc").rules.speed = 4;
        });
        Bag bag = bag(loaded(merged), "Orc");
        assertThat(bag.extra).isInstanceOf(Rope.class);
        assertThat(bag.items.get(0)).isExactlyInstanceOf(Weapon.class);
        TypeDef item = Schema.fromValue(merged.head().get("types")).find("Item");
        assertThat(item.subtypes()).contains(Weapon.class.getCanonicalName(), Bow.class.getCanonicalName());
        assertThat(Schema.fromValue(merged.head().get("types"))
                        .find("java.lang.Object")
                        .subtypes())
                .contains(Rope.class.getCanonicalName());
    }

    @Test
    void anotherClassConflictsWithAnEditOfAField() throws IOException {
        rewrite(file, world -> hand(world, "Orc").weapon = new Weapon());
        assertConflicts(world -> hand(world, "Orc").weapon = new Bow(), world -> hand(world, "Orc").weapon.damage = 5);
    }

    @Test
    void theOrderOfAMapIsAChangeThatSurvivesAMerge() throws IOException {
        Consumer<World> reorder = world -> {
            moveToEnd(bag(world, "Orc").ranks, "z");
            moveToEnd(bag(world, "Orc").counts, "z");
        };
        assertThat(SceneComparison.between(
                        edited(world -> {}), edited(world -> moveToEnd(bag(world, "Orc").ranks, "z"))))
                .hasSize(1);
        Consumer<World> edit = world -> {
            bag(world, "Orc").ranks.put("a", 5);
            bag(world, "Orc").counts.put("a", 5);
        };
        for (SceneTree merged : List.of(merge(reorder, edit), merge(edit, reorder))) {
            Bag bag = bag(loaded(merged), "Orc");
            assertThat(List.of(bag.ranks.toString(), bag.counts.toString())).containsOnly("{a=5, z=1}");
        }
        SceneTree merged = merge(world -> {}, world -> moveToEnd(bag(world, "Orc").ranks, "z"));
        assertThat(bag(loaded(merged), "Orc").ranks.keySet()).containsExactly("a", "z");
    }

    @Test
    void twoOrdersOfOneMapConflict() throws IOException {
        rewrite(file, world -> bag(world, "Orc").ranks.put("m", 1));
        assertConflicts(
                world -> moveToEnd(bag(world, "Orc").ranks, "z"), world -> moveToEnd(bag(world, "Orc").ranks, "a"));
    }

    @Test
    void aNewReferenceToAnObjectThatIsNoLongerSharedConflicts() throws IOException {
        assertConflicts(
                world -> hand(world, "Orc").rules = null, world -> bag(world, "Orc").extra = bag(world, "Orc").rules);
    }

    @Test
    void deletingTheHolderConflictsWithAnEditOfItsObjectOrANewReference() throws IOException {
        Consumer<World> delete = world -> world.destroy(at(world, "Orc"));
        assertConflicts(delete, world -> bag(world, "Orc").rules.speed = 5);
        assertConflicts(delete, world -> {
            Hand hand = new Hand();
            hand.rules = bag(world, "Orc").rules;
            world.add(at(world, "Orc/Arm"), new Aura());
            world.create(hand);
        });
    }
}
