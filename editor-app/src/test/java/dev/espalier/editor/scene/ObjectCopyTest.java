package dev.espalier.editor.scene;

import static dev.espalier.editor.scene.ObjectScenes.assertWhole;
import static dev.espalier.editor.scene.ObjectScenes.at;
import static dev.espalier.editor.scene.ObjectScenes.bag;
import static dev.espalier.editor.scene.ObjectScenes.load;
import static dev.espalier.editor.scene.ObjectScenes.open;
import static dev.espalier.editor.scene.ObjectScenes.orcWorld;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.service.PackJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.scene.ObjectScenes.Bag;
import dev.espalier.editor.scene.ObjectScenes.Hand;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectCopyTest {
    @TempDir
    Path folder;

    private Path file;

    /** The game, the open file, and a game that has not met the classes. */
    private List<World> worlds() {
        file = folder.resolve("orc.scene.json");
        Archives.pack(orcWorld(), file);
        World bare = new World();
        Archives.unpack(bare, file);
        return List.of(load(file), open(file), bare);
    }

    private World reloaded(World world) {
        Archives.pack(world, file);
        return load(file);
    }

    private static Entity duplicate(World world, String path) {
        return Entity.of(HandleBits.parse(
                world.apply(List.of(Edit.duplicate(List.of(path)))).created().get(path)));
    }

    @Test
    void aDuplicateGetsOneCopyOfEachObject() {
        for (World world : worlds()) {
            world.hierarchy().rename(duplicate(world, "/Orc"), "Imp");
            world.hierarchy().rename(duplicate(world, "/Orc/Arm"), "Claw");
            World game = reloaded(world);
            assertWhole(game, "Orc");
            assertWhole(game, "Imp");
            Hand claw = game.get(at(game, "Orc/Claw"), Hand.class);
            assertThat(List.of(bag(game, "Orc").rules, bag(game, "Imp").rules, claw.rules))
                    .doesNotHaveDuplicates();
            assertThat(claw.bag.rules).isSameAs(claw.rules);
        }
    }

    @Test
    void componentsThatAreCopiedToAnotherEntityGetTheirOwnObjects() {
        for (World world : worlds()) {
            world.copy(at(world, "Orc"), at(world, "Orc/Arm"));
            World game = reloaded(world);
            assertWhole(game, "Orc");
            Bag copy = bag(game, "Orc/Arm");
            assertThat(copy.rules).isNotNull().isNotSameAs(bag(game, "Orc").rules);
            assertThat(copy.ring.next.next).isSameAs(copy.ring).isNotSameAs(bag(game, "Orc").ring);
        }
    }

    @Test
    void aPasteBringsTheObjectsThatWereCopied() throws IOException {
        for (World world : worlds()) {
            PackJob pack = new PackJob(new WorldPack("scene", List.of("/Orc/Arm"), false, null));
            pack.step(WorldInternals.inside(world), Long.MAX_VALUE);
            Archives.graft(
                    world,
                    Files.write(
                            folder.resolve("copied.scene.json"), pack.finish().bytes()));
            World game = reloaded(world);
            assertWhole(game, "Orc");
            Hand pasted = game.get(at(game, "Arm"), Hand.class);
            assertThat(pasted.rules).isNotNull().isSameAs(pasted.bag.rules).isNotSameAs(bag(game, "Orc").rules);
        }
    }

    @Test
    void unloadedEntitiesKeepTheirObjects() {
        for (World world : worlds()) {
            long[] all = {at(world, "Orc").bits(), at(world, "Orc/Arm").bits()};
            EntityUnloader.unload(WorldInternals.inside(world), all, undo -> {});
            World saved = reloaded(world);
            EntityUnloader.load(
                    WorldInternals.inside(saved),
                    new long[] {at(saved, "Orc").bits(), at(saved, "Orc/Arm").bits()},
                    undo -> {});
            assertWhole(saved, "Orc");
            world.registry().allowPackage(Bag.class.getPackageName());
            List.of(Bag.class, Hand.class).forEach(world::pool);
            EntityUnloader.load(WorldInternals.inside(world), all, undo -> {});
            assertWhole(world, "Orc");
        }
    }
}
