package dev.espalier.ecs;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Parts.Follow;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.patch.Edit;
import java.util.List;
import org.junit.jupiter.api.Test;

class HierarchyTest {
    private final World world = new World();
    private final Hierarchy tree = world.hierarchy();

    @Test
    void anEntityCannotGoUnderItselfOrItsDescendant() {
        Entity top = world.spawn().rename("Top").entity();
        Entity low = world.spawn().under(world.spawn().under(top).entity()).entity();
        assertRefused(Reason.CYCLE, "its own parent", () -> tree.adopt(low, low));
        assertRefused(Reason.CYCLE, "Top (0v1) cannot go under", () -> tree.adopt(low, top));
        assertRefused(Reason.NO_SUCH_ENTITY, "0v0", () -> tree.adopt(Entity.NONE, low));
        assertThat(tree.root(low)).isEqualTo(top);
    }

    @Test
    void aChainAHundredThousandDeepWorks() {
        Entity top = world.create();
        Entity bottom = top;
        for (int i = 1; i < 100_000; i++) {
            bottom = world.spawn().under(bottom).entity();
        }
        assertThat(tree.depth(bottom)).isEqualTo(99_999);
        assertThat(tree.descendants(world.duplicateSubtree(top))).hasSize(99_999);
        world.apply(world.apply(List.of(Edit.destroySubtree(top.toString()))).undo());
        assertThat(tree.root(bottom)).isEqualTo(top);
        world.destroySubtree(top);
        assertThat(world.size()).isEqualTo(100_000);
    }

    @Test
    void aDuplicatedSwitchPointsAtTheDuplicatedDoor() {
        Entity room = world.create();
        Entity door = world.spawn(new Follow(world.create()))
                .rename("door")
                .under(room)
                .entity();
        world.spawn(new Follow(door)).rename("switch").under(room);
        Entity copy = world.duplicateSubtree(room);
        Entity newDoor = tree.find(copy, "door");
        assertThat(world.get(tree.find(copy, "switch"), Follow.class).target())
                .isEqualTo(newDoor)
                .isNotEqualTo(door);
        assertThat(world.get(newDoor, Follow.class)).isEqualTo(world.get(door, Follow.class));
    }

    @Test
    void pathsFindNamesWithSlashesAndReportAmbiguity() {
        Entity player = world.spawn().rename("player").entity();
        Entity odd = world.spawn().rename("a/b\\c").under(player).entity();
        assertThat(tree.find(tree.path(odd))).isEqualTo(odd);
        assertThat(tree.find("player/camera")).isNull();
        Entity camera = world.spawn().rename("camera").under(player).entity();
        world.spawn().rename("player");
        assertThat(tree.find("player/camera")).isEqualTo(camera);
        assertRefused(Reason.AMBIGUOUS, "2 entities are at player", () -> tree.find("player"));
    }

    @Test
    void aWorldCanRefuseRepeatedNames() {
        World strict = World.builder().uniqueNames().build();
        Entity a = strict.spawn().rename("a").entity();
        Entity b = strict.spawn().rename("b").entity();
        Entity inner = strict.spawn().under(b).rename("a").entity();
        assertRefused(Reason.ALREADY_PRESENT, "\"a\"", () -> strict.hierarchy().rename(b, "a"));
        assertRefused(Reason.ALREADY_PRESENT, "\"a\"", () -> strict.hierarchy().orphan(inner));
        assertRefused(Reason.ALREADY_PRESENT, "\"a\"", () -> strict.destroy(b));
        assertThat(strict.entity(a).duplicate().name()).isEqualTo("a 2");
        assertThat(strict.destroySubtree(b)).isTrue();
    }
}
