package dev.espalier.ecs.diagnostics;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.patch.Edit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsTest {
    @Test
    void aSmallWorldFillsRetiresItsSlotsAndHasIntHandles() {
        World world = World.builder().handleBits(1, 2).capacity(0).build();
        CompactHandles compact = CompactHandles.of(world);
        List<Integer> seen = new ArrayList<>();
        for (Entity entity = world.tryCreate(); entity != null; entity = world.tryCreate()) {
            assertThat(compact.fromInt(compact.toInt(entity))).isEqualTo(entity);
            seen.add(compact.toInt(entity));
            world.destroy(entity);
        }
        assertThat(seen).containsExactly(2, 4, 6, 3, 5, 7);
        assertRefused(Reason.TOO_LARGE, "tryCreate", world::create);
        assertRefused(Reason.BAD_VALUE, "2v1", () -> compact.toInt(Entity.parse("2v1")));
        assertRefused(Reason.ILLEGAL_STATE, "handleBits", () -> CompactHandles.of(new World()));
    }

    @Test
    void aPackThatDoesNotFitIsRefusedWhole(@TempDir Path folder) throws IOException {
        World large = new World();
        large.createAll(5, List::of);
        Archives.pack(large, folder.resolve("a.pack"));
        World small = World.builder().handleBits(2, 8).build();
        assertRefused(Reason.TOO_LARGE, "2 index bits", () -> Archives.unpack(small, folder.resolve("a.pack")));
        assertRefused(Reason.TOO_LARGE, "full", () -> Archives.graft(small, folder.resolve("a.pack")));
        assertThat(small.size()).isZero();
    }

    @Test
    void theViolationHandlerSeesMisuseButNotABadPatch() {
        World world = new World();
        Diagnostics.of(world).onViolation(violation -> {
            throw new IllegalStateException(violation.reason().name());
        });
        Entity entity = world.create();
        assertThatIllegalStateException()
                .isThrownBy(() -> world.get(entity, Health.class))
                .withMessage("NO_SUCH_COMPONENT");
        assertThatIllegalStateException()
                .isThrownBy(() -> world.hierarchy().adopt(entity, entity))
                .withMessage("CYCLE");
        assertRefused(Reason.CYCLE, "own parent", () -> world.apply(List.of(Edit.reparent("0v1", "0v1"))));
    }

    @Test
    void aTagTakesABitAndAnObjectItsSize() {
        World world = new World();
        world.createAll(4096, i -> List.of(new Health(), new Frozen()));
        assertThat(Diagnostics.of(world).footprint()).isEqualTo(Map.of("Frozen", 520L, "Health", 520L + 4096 * 20));
    }

    @Test
    void emptyEntitiesGoOnlyWhereThatWasAskedFor() {
        World world = World.builder().destroyEmptyEntities().build();
        Entity bare = world.create();
        Entity entity = world.spawn(1, "two").remove(Integer.class).entity();
        world.apply(
                world.apply(List.of(Edit.remove(entity.toString(), "String"))).undo());
        world.view().each(each -> world.remove(each, String.class));
        assertThat(world.isAlive(entity)).isTrue();
        world.tick();
        assertThat(world.spawn(1).remove(Integer.class).isAlive()).isFalse();
        assertThat(world.view().collect()).containsExactly(bare);
        assertThat(new World().spawn(1).remove(Integer.class).isAlive()).isTrue();
    }

    /** Misuses a world, which goes unnoticed only with the checks off. */
    static final class Unchecked {
        public static void main(String[] args) {
            World world = new World();
            Entity dead = world.create();
            world.destroy(dead);
            world.add(dead, new Health());
            System.out.print(Diagnostics.of(world).validate());
        }
    }

    @Test
    void theSwitchRemovesTheChecksAndValidateFindsTheDamage() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Despalier.checks=false",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Unchecked.class.getName())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo("[the Health pool holds slot 0, which has no live entity]");
    }
}
