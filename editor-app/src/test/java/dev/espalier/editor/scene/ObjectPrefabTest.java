package dev.espalier.editor.scene;

import static dev.espalier.editor.scene.ObjectScenes.assertWhole;
import static dev.espalier.editor.scene.ObjectScenes.at;
import static dev.espalier.editor.scene.ObjectScenes.bag;
import static dev.espalier.editor.scene.ObjectScenes.bytes;
import static dev.espalier.editor.scene.ObjectScenes.hand;
import static dev.espalier.editor.scene.ObjectScenes.last;
import static dev.espalier.editor.scene.ObjectScenes.load;
import static dev.espalier.editor.scene.ObjectScenes.open;
import static dev.espalier.editor.scene.ObjectScenes.orcWorld;
import static dev.espalier.editor.scene.ObjectScenes.rewrite;
import static dev.espalier.editor.testing.PrefabRefreshes.refresh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabExtract;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabLinkCall;
import dev.espalier.ecs.internal.inspect.service.PackJob;
import dev.espalier.ecs.internal.inspect.service.PrefabCalls;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.editor.scene.ObjectScenes.Aura;
import dev.espalier.editor.scene.ObjectScenes.Bag;
import dev.espalier.editor.scene.ObjectScenes.Bow;
import dev.espalier.editor.scene.ObjectScenes.Hand;
import dev.espalier.editor.scene.ObjectScenes.Rules;
import dev.espalier.editor.scene.ObjectScenes.Weapon;
import dev.espalier.editor.scene.merge.LinkedFiles;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.editor.scene.prefabs.PrefabFiles;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectPrefabTest {
    @TempDir
    Path folder;

    private Path prefab;
    private Path level;

    @BeforeEach
    void writeFiles() throws IOException {
        prefab = folder.resolve("orc.scene.json");
        Archives.pack(orcWorld(), prefab);
        write("camp.scene.json", "{'id': 'o', 'prefab': 'orc.scene.json'}");
        level = write(
                "level.scene.json",
                "{'id': 'a', 'name': 'A', 'prefab': 'orc.scene.json'}, {'id': 'b', 'name': 'B', 'prefab': 'camp.scene.json'}");
    }

    private Path write(String name, String entities) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                ("{'format': 'espalier.scene', 'version': 1, 'entities': [" + entities + "]}").replace('\'', '"'));
    }

    private String save(World world) throws IOException {
        Archives.pack(world, level);
        return Files.readString(level);
    }

    private static List<String> overrides(World world, String orc) {
        return Stream.of(orc, orc + "/Arm")
                .flatMap(path -> Prefabs.of(world).overrides(at(world, path)).stream())
                .toList();
    }

    @Test
    void eachInstanceHasItsOwnObjectsAndNoOverrides() throws IOException {
        World game = load(level);
        assertWhole(game, "A");
        assertWhole(game, "B");
        assertThat(bag(game, "A").rules).isNotSameAs(bag(game, "B").rules);
        assertThat(overrides(game, "A")).isEmpty();
        assertThat(overrides(game, "B")).isEmpty();
        String edited = save(open(level));
        assertThat(edited).doesNotContain("overrides", "components", "objects");
        assertThat(save(game)).isEqualTo(edited);
    }

    @Test
    void theNamesOfSharedObjectsInAPrefabAreItsOwnAffair() throws IOException {
        Files.writeString(prefab, Files.readString(prefab).replace("Bag.rules", "house rules"));
        World game = load(level);
        assertThat(overrides(game, "A")).isEmpty();
        assertThat(save(game)).doesNotContain("overrides", "components");
    }

    @Test
    void editsAreOverridesThatLoadAndOutlastAChangeOfThePrefab() throws IOException {
        rewrite(level, world -> {
            Bag bag = bag(world, "A");
            bag.rules.speed = 5;
            bag.ranks.put("z", bag.ranks.remove("z"));
            bag.counts.put("m", 1);
            bag.counts.put("b", 1);
            bag.extra = 7L;
        });
        assertThat(Files.readString(level)).contains("\"requires\": [\"objects\", \"prefabs\"]");
        World game = load(level);
        World editor = open(level);
        Rules rules = bag(game, "A").rules;
        rewrite(prefab, world -> {
            bag(world, "Orc").rules.armor = 6;
            bag(world, "Orc").rules.speed = 3;
            last(bag(world, "Orc").chain).number = 4;
            Aura aura = new Aura();
            aura.rules = bag(world, "Orc").rules;
            world.add(at(world, "Orc/Arm"), aura);
        });
        refresh(game, null);
        refresh(editor, null);
        assertThat(bag(game, "A").rules).isSameAs(rules);
        assertThat(save(editor)).isEqualTo(save(game));
        for (World world : List.of(game, load(level))) {
            Bag bag = bag(world, "A");
            assertWhole(world, "A");
            assertThat(bag.rules).extracting("speed", "armor").containsExactly(5, 6);
            assertThat(bag(world, "B").rules).extracting("speed", "armor").containsExactly(3, 6);
            assertThat(world.get(at(world, "A/Arm"), Aura.class).rules).isSameAs(bag.rules);
            assertThat(bag.ranks.keySet()).containsExactly("a", "z");
            assertThat(bag.counts.keySet()).containsExactly("z", "a", "m", "b");
            assertThat(bag.extra).isEqualTo(7L);
            assertThat(last(bag.chain).number).isEqualTo(4);
        }
    }

    @Test
    void anOverrideFollowsAnObjectThatThePrefabStartsToShare() {
        rewrite(level, world -> bag(world, "A").chain.number = 8);
        rewrite(prefab, world -> bag(world, "Orc").extra = bag(world, "Orc").chain);
        Bag bag = bag(load(level), "A");
        assertThat(bag.chain).isSameAs(bag.extra).extracting("number").isEqualTo(8);
    }

    @Test
    void anInstanceKeepsTheObjectsOfAPartThatItRemoved() throws IOException {
        World source = orcWorld();
        Aura aura = new Aura();
        aura.rules = bag(source, "Orc").rules;
        Entity glow = source.create(aura);
        source.hierarchy().adopt(at(source, "Orc"), glow);
        Archives.pack(source, prefab);
        String id = SceneContents.handlesOf(WorldInternals.inside(source)).keySet().stream()
                .toList()
                .get(2);
        write("level.scene.json", "{'id': 'a', 'name': 'A', 'prefab': 'orc.scene.json', 'removed': ['" + id + "']}");
        assertWhole(load(level), "A");
    }

    @Test
    void revertGivesBackThePrefabsObjects() throws IOException {
        World game = load(level);
        String untouched = save(game);
        bag(game, "A").rules.speed = 9;
        bag(game, "A").owner = null;
        hand(game, "A").rules = new Rules();
        hand(game, "A").weapon = new Weapon();
        hand(game, "A").bag = null;
        save(game);
        for (World world : List.of(open(level), game)) {
            Prefabs.of(world).revert(at(world, "A"));
            assertThat(save(world)).isEqualTo(untouched);
        }
        assertWhole(game, "A");
    }

    @Test
    void applyPutsTheObjectsIntoThePrefab() throws IOException {
        World game = load(level);
        bag(game, "A").rules.speed = 9;
        bag(game, "A").items.add(new Weapon());
        Value.Struct extract =
                PrefabCalls.extract(WorldInternals.inside(game), new PrefabExtract(OverrideChoice.all("/A"), null));
        Files.write(prefab, PrefabFiles.applied(extract).content());
        refresh(game, extract);
        assertThat(overrides(game, "A")).isEmpty();
        for (World world : List.of(game, load(level))) {
            assertWhole(world, "B");
            assertThat(bag(world, "B").rules.speed).isEqualTo(9);
            assertThat(bag(world, "B").items).hasSize(3);
        }
    }

    @Test
    void entitiesThatAreMadeAPrefabHaveNoOverridesInAGameOrAFile() throws IOException {
        Path made = folder.resolve("made.scene.json");
        for (World world : List.of(load(prefab), open(prefab))) {
            String uri = made.toUri().toString();
            byte[] content = ObjectScenes.run(world, new PackJob(new WorldPack("scene", List.of("/Orc"), false, uri)))
                    .bytes();
            Files.write(made, content);
            PrefabCalls.link(
                    WorldInternals.inside(world),
                    new PrefabLinkCall(List.of("/Orc"), uri, PrefabFiles.text(made, content), null));
            assertThat(overrides(world, "Orc")).isEmpty();
            assertThat(save(world)).doesNotContain("overrides");
            assertWhole(load(level), "Orc");
        }
    }

    @StoredName("g.Wand")
    static class Wand extends Weapon {}

    @Test
    void eachPrefabBringsItsOwnSubclasses() throws IOException {
        World wizard = orcWorld();
        hand(wizard, "Orc").weapon = new Wand();
        Archives.pack(wizard, folder.resolve("camp.scene.json"));
        World game = new World();
        game.pool(Hand.class);
        Archives.unpack(game, level);
        assertThat(hand(game, "B").weapon).isInstanceOf(Wand.class);
        assertThat(hand(game, "A").weapon).isInstanceOf(Bow.class);
    }

    @StoredName("g.Timer")
    static class OldTimer {
        int millis = 2000;
    }

    @StoredName("g.Bomb")
    static class OldBomb {
        OldTimer timer = new OldTimer();
        OldTimer spare = timer;
    }

    @StoredName("g.Timer")
    @Version(2)
    static class Timer {
        int seconds;

        @Migration(from = 1)
        static Value up(Value old) {
            return Value.struct()
                    .put("seconds", old.asStruct().get("millis").asInt() / 1000)
                    .build();
        }
    }

    @StoredName("g.Bomb")
    static class Bomb {
        Timer timer;
        Timer spare;
    }

    @Test
    void anOverrideInASharedObjectIsMigrated() throws IOException {
        World old = new World();
        old.create(new OldBomb());
        Archives.pack(old, prefab);
        old = new World();
        old.pool(OldBomb.class);
        Archives.unpack(old, level);
        old.get(at(old, "A"), OldBomb.class).timer.millis = 5000;
        save(old);
        World game = new World();
        game.pool(Bomb.class);
        assertThat(Archives.unpack(game, level).warnings()).isEmpty();
        Bomb bomb = game.get(at(game, "A"), Bomb.class);
        assertThat(bomb.timer).isSameAs(bomb.spare).extracting("seconds").isEqualTo(5);
        assertThat(game.get(at(game, "B"), Bomb.class).timer.seconds).isEqualTo(2);
    }

    @Test
    void overridesOfSharedObjectsMergeAndAnotherClassConflictsWithAFieldOfTheOld() throws IOException {
        Function<Consumer<World>, SceneTree> side = change -> {
            World world = load(level);
            change.accept(world);
            return SceneTreeReader.read(bytes(world), "side");
        };
        LinkedFiles files = LinkedFiles.of((path, limits) -> ArchiveFiles.read(folder.resolve(path)));
        SceneTree base = side.apply(world -> {});
        assertThat(SceneMerger.of(
                                base,
                                side.apply(world -> hand(world, "A").weapon = new Weapon()),
                                side.apply(world -> hand(world, "A").weapon.damage = 4),
                                files)
                        .tree()
                        .conflicts())
                .isNotEmpty();
        SceneTree merged = SceneMerger.of(
                        base,
                        side.apply(world -> bag(world, "A").rules.speed = 4),
                        side.apply(world -> bag(world, "A").rules.armor = 5),
                        files)
                .tree();
        assertThat(merged.conflicts()).isEmpty();
        assertThat(hand(load(Files.write(level, SceneTreeWriter.scene(merged))), "A").rules)
                .extracting("speed", "armor")
                .containsExactly(4, 5);
    }

    @Test
    void instancesOfAPrefabInTheWorldFollowIt() {
        World game = orcWorld();
        Prefabs prefabs = Prefabs.of(game);
        prefabs.makePrefab(at(game, "Orc"));
        for (String name : List.of("A", "B")) {
            Entity instance = prefabs.instantiate(at(game, "Orc"));
            game.hierarchy().rename(instance, name);
        }
        assertThat(overrides(game, "A")).isEmpty();
        bag(game, "A").rules.speed = 5;
        Bag original = bag(game, "Orc");
        original.rules.speed = 3;
        original.rules.armor = 6;
        original.ring.next.number = 2;
        last(original.chain).number = 4;
        Aura aura = new Aura();
        aura.rules = original.rules;
        aura.effect = () -> {};
        game.add(at(game, "Orc/Arm"), aura);
        prefabs.refresh();
        for (String name : List.of("A", "B")) {
            Bag bag = bag(game, name);
            assertWhole(game, name);
            assertThat(bag.rules)
                    .isNotSameAs(original.rules)
                    .extracting("speed", "armor")
                    .containsExactly(name.equals("A") ? 5 : 3, 6);
            assertThat(game.get(at(game, name + "/Arm"), Aura.class))
                    .extracting("rules", "effect")
                    .containsExactly(bag.rules, aura.effect);
            assertThat(List.of(bag.ring.next.number, last(bag.chain).number)).containsExactly(2, 4);
        }
        assertThat(overrides(game, "B")).isEmpty();
        List.of("Orc", "A", "B").forEach(name -> game.get(at(game, name + "/Arm"), Aura.class).effect = null);
        Archives.pack(game, level);
        World loaded = load(level);
        assertThat(overrides(loaded, "A")).containsExactly("Bag.rules.speed");
        bag(loaded, "Orc").rules.armor = 7;
        Prefabs.of(loaded).refresh();
        assertThat(hand(loaded, "A").rules).extracting("speed", "armor").containsExactly(5, 7);
    }
}
