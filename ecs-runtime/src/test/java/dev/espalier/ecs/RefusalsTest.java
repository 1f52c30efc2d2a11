package dev.espalier.ecs;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.tracking.Changes;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A refused call leaves no trace, and the violation handler sees it. */
class RefusalsTest {
    private final World world = new World();

    @Test
    void aRefusedCreateAllUsesUpNoHandle() {
        assertRefused(
                Reason.ALREADY_PRESENT,
                "already has",
                () -> world.createAll(3, i -> i < 2 ? List.of(i) : List.of(i, i)));
        assertRefused(Reason.BAD_VALUE, "cannot create -1", () -> world.createAll(-1, List::of));
        assertThat(world.createAll(3, List::of)).isEqualTo(new World().createAll(3, List::of));
    }

    @Test
    void aRefusedAddAllIsNotTracked() {
        Changes changes = Changes.of(world).track(String.class);
        Entity bare = world.create();
        Entity taken = world.create("taken");
        Pool<String> pool = world.pool(String.class);
        assertRefused(Reason.ALREADY_PRESENT, "already has", () -> pool.addAll(List.of(bare, taken), i -> "new"));
        assertRefused(Reason.ALREADY_PRESENT, "listed twice", () -> pool.addAll(List.of(bare, bare), i -> "new"));
        assertThat(pool.has(bare)).isFalse();
        assertThat(world.view().where(changes.removed(String.class)).collect()).isEmpty();
    }

    @Test
    void theHandlerSeesMisuseOfViewsGlobalsAndTransfers() {
        List<Reason> seen = new ArrayList<>();
        Diagnostics.of(world).onViolation(violation -> seen.add(violation.reason()));
        Entity entity = world.create();
        assertRefused(Reason.NO_SUCH_ENTITY, "expected one", world.view(String.class)::single);
        assertRefused(Reason.NO_SUCH_COMPONENT, "not set", world.global(String.class)::get);
        assertRefused(Reason.NO_SUCH_COMPONENT, "to give", () -> world.move(entity, entity, String.class));
        assertThat(seen).containsExactly(Reason.NO_SUCH_ENTITY, Reason.NO_SUCH_COMPONENT, Reason.NO_SUCH_COMPONENT);
    }
}
