package dev.espalier.ecs.prefabs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.prefabs.PrefabComponents.Follow;
import dev.espalier.ecs.prefabs.PrefabComponents.Frozen;
import dev.espalier.ecs.prefabs.PrefabComponents.Health;
import dev.espalier.ecs.prefabs.PrefabComponents.Loot;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefabsTest {
    @Opaque
    static final class Texture {}

    record Look(Texture texture, int layer) {}

    @TempDir
    Path folder;

    private final World world = PrefabComponents.game();
    private final Prefabs prefabs = Prefabs.of(world);
    private final Entity goblin = prefabs.create(new Health());
    private final Entity sword = world.spawn(new Follow(goblin)).under(goblin).entity();

    private Entity child(Entity parent) {
        return world.hierarchy().children(parent).get(0);
    }

    @Test
    void aBlueprintStampsCopies() {
        Blueprint bat = Blueprint.of(new Health(), new Loot(1, List.of())).with(new Frozen());
        Entity rich = bat.stamp(world, new Loot(9, List.of()));
        List<Entity> many = bat.stampAll(world, 3, number -> List.of(number));
        world.get(rich, Health.class).hp = 1;

        assertThat(world.get(rich, Loot.class).gold()).isEqualTo(9);
        assertThat(world.get(many.get(2), Health.class).hp).isEqualTo(10);
        assertThat(world.get(many.get(2), Integer.class)).isEqualTo(2);
        assertThat(world.view(Frozen.class).count()).isEqualTo(4);
    }

    @Test
    void viewsSkipAPrefabAndItsInstancesInheritItsChildren() {
        List<Entity> two = prefabs.instantiateAll(goblin, 2);
        assertThat(world.view(Health.class).collect()).isEqualTo(two);
        assertThat(world.view(Prefab.class).collect()).containsExactly(goblin, sword);
        assertThat(world.get(child(two.get(1)), Follow.class).target()).isEqualTo(two.get(1));
        assertThat(prefabs.instances(goblin)).isEqualTo(two);
        assertThatThrownBy(() -> prefabs.instantiate(two.get(0))).hasMessageContaining("is not a Prefab");
    }

    @Test
    void anOverrideOutlivesChangesToThePrefabEvenThoseThatMatchIt() {
        Entity one = prefabs.instantiate(goblin);
        Health own = world.get(one, Health.class);
        own.hp = 3;
        world.amend(goblin, Health.class, health -> health.hp = 3);
        Health whole = new Health();
        whole.max = 50;
        world.put(goblin, whole);

        assertThat(world.get(one, Health.class))
                .isSameAs(own)
                .extracting("hp", "max")
                .containsExactly(3, 50);
        assertThat(prefabs.overrides(one)).containsExactly("Health.hp");
        prefabs.revert(one, Health.class, "hp");
        whole.hp = 7;
        prefabs.refresh();
        assertThat(own.hp).isEqualTo(7);
        assertThat(prefabs.overrides(one)).isEmpty();
    }

    @Test
    void instancesFollowComponentsAndChildrenThatComeAndGo() {
        Entity one = prefabs.instantiate(goblin);
        Entity pet = world.spawn().under(child(one)).entity();
        Texture skin = new Texture();
        world.add(goblin, new Look(skin, 1));
        assertThat(world.get(one, Look.class).texture()).isSameAs(skin);
        world.update(goblin, Look.class, look -> new Look(skin, 2));
        assertThat(world.get(one, Look.class)).isEqualTo(new Look(skin, 2));

        world.destroy(sword);
        world.spawn(new Frozen()).under(goblin);
        world.tick();
        assertThat(world.hierarchy().parent(world.view(Frozen.class).single())).isEqualTo(one);
        assertThat(world.view(Follow.class).count()).isZero();
        assertThat(world.hierarchy().parent(pet)).isEqualTo(one);

        prefabs.detach(one);
        world.remove(goblin, Health.class);
        assertThat(world.has(one, Health.class)).isTrue();
    }

    @Test
    void prefabsNestButNeverInThemselves() {
        Entity camp = prefabs.create();
        Entity guard = prefabs.nest(camp, goblin);
        world.amend(guard, Health.class, health -> health.hp = 1);
        Entity placed = child(prefabs.instantiate(camp));
        world.amend(goblin, Health.class, health -> health.max = health.hp = 99);
        assertThat(world.view(Health.class).single()).isEqualTo(placed);
        assertThat(world.get(placed, Health.class)).extracting("hp", "max").containsExactly(1, 99);

        assertThatThrownBy(() -> prefabs.nest(sword, camp)).hasMessageContaining("would contain itself");
        world.hierarchy().adopt(goblin, prefabs.instantiate(goblin));
        world.tick();
        int size = world.size();
        assertThatThrownBy(prefabs::refresh).hasMessageContaining("inside its own prefab");
        assertThat(world.size()).isEqualTo(size);
    }

    @Test
    void anInstancesRelationsPointAtItsOwnParts() {
        Relations relations = Relations.of(world);
        relations.add(goblin, Pair.of(Frozen.class, sword));
        Entity one = prefabs.instantiate(goblin);
        relations.add(sword, Pair.of(Frozen.class, goblin));

        assertThat(relations.targets(one, Frozen.class)).containsExactly(child(one));
        assertThat(relations.targets(child(one), Frozen.class)).containsExactly(one);
        assertThat(prefabs.overrides(one)).isEmpty();
    }

    @Test
    void aChangeDuringAnIterationIsFollowedAtTheEndOfTheFrame() {
        Entity one = prefabs.instantiate(goblin);
        world.each(Health.class, health -> world.put(goblin, new Frozen()));
        assertThat(world.has(one, Frozen.class)).isFalse();
        world.tick();
        assertThat(world.has(one, Frozen.class)).isTrue();
    }

    @Test
    void anUnloadedInstanceCatchesUpWhenItIsLoaded() {
        Entity one = prefabs.instantiate(goblin);
        Clusters.of(world).assign(one, "cave");
        Clusters.of(world).unload("cave");
        world.amend(goblin, Health.class, health -> health.hp = 4);
        Clusters.of(world).load("cave");
        assertThat(world.get(one, Health.class).hp).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void instancesGoOnFollowingAfterAGraft(String name) {
        Entity king = world.create();
        world.add(goblin, new Follow(king));
        world.hierarchy().rename(goblin, "prefab");
        Entity one = prefabs.instantiate(goblin);
        world.hierarchy().rename(one, "one");
        world.get(one, Health.class).hp = 1;
        assertThat(Archives.pack(world, folder.resolve(name)).warnings()).isEmpty();

        World other = new World();
        other.createAll(9, i -> List.of());
        Archives.graft(other, folder.resolve(name));
        other.amend(other.hierarchy().find("prefab"), Health.class, health -> health.max = health.hp = 5);
        Entity again = other.hierarchy().find("one");
        assertThat(other.get(again, Health.class)).extracting("hp", "max").containsExactly(1, 5);
        assertThat(Prefabs.of(other).overrides(again)).containsExactly("Health.hp");
    }

    @Test
    void overridesAndDisablingMatchAModelThroughPatchesAndPacks() {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            World at = PrefabComponents.game();
            Entity prefab = Prefabs.of(at).create(new Health());
            List<Entity> instances = Prefabs.of(at).instantiateAll(prefab, 3);
            List<Integer> overridden = new ArrayList<>(List.of(0, 0, 0));
            boolean[] disabled = new boolean[3];
            for (int step = 0; step < 25; step++) {
                int which = random.nextInt(3);
                Entity one = instances.get(which);
                int hp = 1 + random.nextInt(4);
                switch (random.nextInt(7)) {
                    case 0 -> at.amend(prefab, Health.class, health -> health.hp = hp);
                    case 1 -> {
                        at.get(one, Health.class).hp = 100 + step;
                        overridden.set(which, 100 + step);
                    }
                    case 2 -> {
                        Prefabs.of(at).revert(one, Health.class);
                        overridden.set(which, 0);
                    }
                    case 3 -> {
                        Toggles.of(at).disable(one);
                        disabled[which] = true;
                    }
                    case 4 -> {
                        Toggles.of(at).disable(prefab);
                        assertThat(at.view(Health.class).count()).isZero();
                        Toggles.of(at).enable(prefab);
                    }
                    case 5 -> {
                        Edit edit = random.nextBoolean()
                                ? Edit.remove(prefab.toString(), "Health")
                                : Edit.set(
                                        prefab.toString(), "Health", FieldPath.parse("hp"), Value.of(100 + step - 1));
                        at.apply(at.apply(List.of(edit)).undo());
                    }
                    default -> {
                        Archives.pack(at, folder.resolve("step.pack"));
                        at = PrefabComponents.game();
                        Archives.unpack(at, folder.resolve("step.pack"));
                    }
                }
                for (int i = 0; i < 3; i++) {
                    int expected = overridden.get(i) == 0 ? at.get(prefab, Health.class).hp : overridden.get(i);
                    assertThat(at.get(instances.get(i), Health.class).hp)
                            .as("seed " + seed)
                            .isEqualTo(expected);
                    assertThat(at.view(Health.class).contains(instances.get(i)))
                            .as("seed " + seed)
                            .isEqualTo(!disabled[i]);
                }
            }
        }
    }

    record Span(int low, int high) {
        Span {
            if (low > high) {
                throw new IllegalArgumentException("low is above high");
            }
        }
    }

    @Test
    void anInstanceThatCannotFollowHoldsUpNoOtherAndFollowsOnceItCan() {
        World game = new World();
        Prefabs all = Prefabs.of(game);
        Entity prefab = all.create(new Span(0, 10));
        List<Entity> made = all.instantiateAll(prefab, 2);
        game.put(made.get(0), new Span(8, 10));

        game.put(prefab, new Span(0, 5));

        assertThat(made.stream().map(each -> game.get(each, Span.class)))
                .containsExactly(new Span(8, 10), new Span(0, 5));
        assertThatThrownBy(all::refresh).hasMessageContainingAll("cannot follow", "low is above high");
        game.put(prefab, new Span(0, 9));
        assertThat(game.get(made.get(0), Span.class)).isEqualTo(new Span(8, 9));
    }

    @Test
    void inAnOpenFileAnInstanceInheritsAValueThatDoesNotFit() {
        World game = new World();
        Entity prefab = Prefabs.of(game).create(new Span(0, 10));
        Entity instance = Prefabs.of(game).instantiate(prefab);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.snapshot(game, SaveOptions.defaults()).writeTo(out, ArchiveFormat.PACK);
        World open = ArchiveFiles.open(out.toByteArray(), null, "a.pack").world();
        Value misfit = JsonValueReader.parse("{\"low\": \"none\", \"top\": 4}");

        open.apply(List.of(Edit.fromValue(
                Edit.put(prefab.toString(), "Span", misfit).toValue().with("lenient", Value.of(true)))));
        Prefabs.of(open).refresh();

        assertThat(open.read(instance).get("Span")).isEqualTo(misfit);
        assertThat(Prefabs.of(open).overrides(instance)).isEmpty();
    }
}
