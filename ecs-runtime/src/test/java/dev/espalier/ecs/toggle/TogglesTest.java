package dev.espalier.ecs.toggle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.patch.Edit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TogglesTest {
    private final World world = new World();
    private final Toggles toggles = Toggles.of(world);
    private final Entity parent = world.create(new Health(), 1);
    private final Entity child = world.spawn(new Health(), 2).under(parent).entity();
    private final Entity other = world.create(new Health(), 3);

    @Test
    void viewsSkipADisabledSubtreeUnlessAsked() {
        var living = world.view(Health.class);
        for (int i = 0; i < 3; i++) {
            assertThat(living.collect()).hasSize(3);
        }
        assertThat(toggles.disable(parent)).isEqualTo(Toggled.CHANGED);
        assertThat(toggles.disable(parent)).isEqualTo(Toggled.UNCHANGED);
        assertThat(toggles.disable(Entity.NONE)).isEqualTo(Toggled.MISSING);
        assertThat(living.collect()).containsExactly(other);
        assertThat(living.includingDisabled().count()).isEqualTo(3);
        assertThat(world.view(EntityDisabled.class).collect()).containsExactly(parent, child);
        living.each((entity, health) -> toggles.enable(parent));
        assertThat(living.count()).isEqualTo(3);
    }

    @Test
    void aDisabledComponentIsAbsentToViewsAndPresentToGet() {
        assertThat(toggles.disable(child, Health.class)).isEqualTo(Toggled.CHANGED);
        assertThat(toggles.disable(child, Health.class)).isEqualTo(Toggled.UNCHANGED);
        assertThat(toggles.disable(child, String.class)).isEqualTo(Toggled.MISSING);
        assertThat(world.view(Health.class).count()).isEqualTo(2);
        assertThat(world.view().where(Filter.none(Health.class)).single()).isEqualTo(child);
        world.view(Integer.class, Health.class)
                .optional(Health.class)
                .each((number, health) -> assertThat(health == null).isEqualTo(number == 2));
        assertThat(world.get(child, Health.class).hp).isEqualTo(100);

        world.apply(
                world.apply(List.of(Edit.remove(child.toString(), "Health"))).undo());
        assertThat(toggles.isEnabled(child, Health.class)).isFalse();
        assertThat(toggles.isEnabled(world.duplicate(child), Health.class)).isFalse();
        world.remove(child, Health.class);
        world.add(child, new Health());
        assertThat(toggles.isEnabled(child, Health.class)).isTrue();
        assertThat(world.has(child, ComponentsDisabled.class)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void theStateHoldsInAWorldThatOnlyLoadedIt(String name, @TempDir Path folder) throws IOException {
        toggles.disable(child);
        toggles.disable(other, Health.class);
        Archives.pack(world, folder.resolve(name));
        World loaded = new World();
        Archives.graft(loaded, folder.resolve(name));
        assertThat(loaded.get(loaded.view(Health.class).single(), Integer.class))
                .isEqualTo(1);
        assertThat(loaded.view(Integer.class).count()).isEqualTo(2);
    }

    @Test
    void aDisabledComponentStaysSoWhenCopiedOrMoved() {
        World own = new World();
        Toggles switches = Toggles.of(own);
        Entity source = own.create("off", 1);
        Entity copied = own.create();
        Entity moved = own.create();
        Entity last = own.create();
        switches.disable(source, String.class);
        own.copy(source, copied, String.class, Integer.class);
        own.move(source, moved, String.class);
        assertThat(own.has(source, ComponentsDisabled.class)).isFalse();
        own.move(moved, last);
        assertThat(own.view(String.class).collect()).isEmpty();
        assertThat(own.view(String.class, ComponentsDisabled.class)
                        .includingDisabled()
                        .collect())
                .containsExactly(copied, last);
        assertThat(own.view(Integer.class).collect()).containsExactly(source, copied);
    }
}
