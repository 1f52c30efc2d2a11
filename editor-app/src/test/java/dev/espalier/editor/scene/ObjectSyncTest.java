package dev.espalier.editor.scene;

import static dev.espalier.editor.scene.ObjectScenes.addOrc;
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
import static dev.espalier.editor.scene.ObjectScenes.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.ecs.internal.inspect.reload.SceneChangeReplay;
import dev.espalier.ecs.internal.inspect.reload.SceneSyncJob;
import dev.espalier.editor.scene.ObjectScenes.Bag;
import dev.espalier.editor.scene.ObjectScenes.Bow;
import dev.espalier.editor.scene.ObjectScenes.Hand;
import dev.espalier.editor.scene.ObjectScenes.Item;
import dev.espalier.editor.scene.ObjectScenes.Ring;
import dev.espalier.editor.scene.ObjectScenes.Rope;
import dev.espalier.editor.scene.ObjectScenes.Rules;
import dev.espalier.editor.scene.ObjectScenes.Weapon;
import dev.espalier.reflect.value.FieldPath;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectSyncTest {
    @TempDir
    Path folder;

    private Path file;
    private World game;

    @BeforeEach
    void start() {
        file = folder.resolve("orc.scene.json");
        Archives.pack(orcWorld(), file);
        game = load(file);
    }

    private SyncResult sync() {
        return run(game, new SceneSyncJob(new WorldSync(file.toUri().toString(), ArchiveFiles.readWithPrefabs(file))));
    }

    private SyncResult sync(Consumer<World> change) {
        rewrite(file, change);
        return sync();
    }

    @Test
    void aChangeToASharedObjectChangesTheOneObject() {
        Bag bag = bag(game, "Orc");
        Rules rules = bag.rules;
        Ring end = last(bag.chain);
        rules.armor = 8;
        rules.cached = 4;
        SyncResult result = sync(world -> {
            bag(world, "Orc").rules.speed = 5;
            ((Bow) hand(world, "Orc").weapon).range = 1;
            bag(world, "Orc").ring.next.number = 6;
            last(bag(world, "Orc").chain).number = 7;
        });
        assertWhole(game, "Orc");
        assertThat(bag.rules)
                .isSameAs(rules)
                .extracting("speed", "armor", "cached")
                .containsExactly(5, 8, 4);
        assertThat(List.of(((Bow) bag.items.get(1)).range, bag.ring.next.number, end.number))
                .containsExactly(1, 6, 7);
        game.apply(result.undo());
        assertThat(List.of(rules.speed, bag.ring.next.number, end.number)).containsExactly(2, 0, 0);
    }

    @Test
    void collectionsAndAbsentEntitiesArriveAsALoadGivesThem() {
        Bag bag = bag(game, "Orc");
        Item rope = bag.items.get(0);
        sync(world -> {
            Bag edited = bag(world, "Orc");
            edited.counts.put("m", 2);
            edited.ranks.put("z", edited.ranks.remove("z"));
            edited.items.add(0, new Weapon());
            edited.lost = Entity.NONE;
            edited.extra = new TreeSet<>(List.of("q"));
            edited.wait = Duration.ofDays(1);
        });
        assertWhole(game, "Orc");
        assertThat(bag.counts.keySet()).containsExactly("z", "a", "m");
        assertThat(bag.ranks.keySet()).containsExactly("a", "z");
        assertThat(bag.items.get(1)).isSameAs(rope);
        assertThat(new String(bytes(game), StandardCharsets.UTF_8))
                .isEqualTo(new String(bytes(load(file)), StandardCharsets.UTF_8));
    }

    @Test
    void newEntitiesGetTheObjectsThatTheGameHas() {
        Rules rules = bag(game, "Orc").rules;
        Ring second = bag(game, "Orc").ring.next;
        sync(world -> {
            addOrc(world, "Imp");
            hand(world, "Imp").rules = bag(world, "Imp").rules = bag(world, "Orc").rules;
            bag(world, "Imp").extra = bag(world, "Orc").ring.next;
        });
        assertWhole(game, "Imp");
        assertWhole(game, "Orc");
        assertThat(bag(game, "Imp").rules).isSameAs(rules);
        assertThat(bag(game, "Imp").extra).isSameAs(second);
    }

    @Test
    void anObjectOutlivesItsHolderOnEitherSide() {
        Hand hand = hand(game, "Orc");
        Rules rules = hand.rules;
        game.destroy(at(game, "Orc"));
        sync(world -> bag(world, "Orc").rules.speed = 5);
        assertThat(rules.speed).isEqualTo(5);
        sync(world -> world.destroy(at(world, "Orc")));
        assertThat(hand.rules).isSameAs(rules);
    }

    @Test
    void anObjectMayStopBeingSharedOrChangeItsClass() {
        sync(world -> {
            hand(world, "Orc").rules = new Rules();
            hand(world, "Orc").weapon = new Weapon();
            bag(world, "Orc").items.set(1, hand(world, "Orc").weapon);
        });
        Hand hand = hand(game, "Orc");
        assertThat(hand.rules).isNotSameAs(bag(game, "Orc").rules);
        assertThat(hand.weapon)
                .isExactlyInstanceOf(Weapon.class)
                .isSameAs(bag(game, "Orc").items.get(1));
    }

    @Test
    void anItemThatTheGameMovedIsStillTheOneThatChanges() {
        Bag bag = bag(game, "Orc");
        Bow bow = (Bow) bag.items.get(1);
        bag.items.set(1, new Bow());
        bag.items.add(0, bow);
        sync(world -> hand(world, "Orc").weapon.damage = 4);
        assertThat(List.of(bow.damage, ((Bow) bag.items.get(2)).damage)).containsExactly(4, 1);
    }

    @Test
    void aGameWithoutTheClassesTakesTheChangeToo() {
        game = new World();
        Archives.unpack(game, file);
        sync(world -> bag(world, "Orc").rules.speed = 5);
        assertThat(bag(game, "Orc").rules.speed).isEqualTo(5);
        assertWhole(game, "Orc");
    }

    @Test
    void editsOfAGameAreKeptWhereTheFileHoldsTheirObjects() {
        World open = open(file);
        SceneContents before = SceneContents.of(WorldInternals.inside(open));
        String orc = before.entities().keySet().iterator().next();
        String type = game.registry().type(Bag.class).name();
        Bag bag = bag(game, "Orc");
        bag.rules.speed = 5;
        bag.counts.put("m", 2);
        bag.items.add(new Rope());
        bag.ring.next.number = 3;
        List<EntityChange> edits = Stream.of("rules.speed", "counts", "items", "ring.next")
                .map(FieldPath::parse)
                .<EntityChange>map(path -> new EntityChange.FieldChanged(
                        orc, type, path, null, game.registry().type(Bag.class).read(bag, path)))
                .toList();
        SceneContents wanted = before.with(edits).readBy(before.schema());
        SceneChangeReplay.inFile(
                WorldInternals.inside(open), file.toUri(), wanted, ContentsDiffer.between(before, wanted));
        assertThat(new String(bytes(open), StandardCharsets.UTF_8))
                .isEqualTo(new String(bytes(game), StandardCharsets.UTF_8));
    }
}
