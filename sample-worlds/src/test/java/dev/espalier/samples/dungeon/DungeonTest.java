package dev.espalier.samples.dungeon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.EntityLinks;
import dev.espalier.ecs.archive.GraftMap;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.events.Events;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.level.EntityLink;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import dev.espalier.samples.dungeon.data.Autopilot;
import dev.espalier.samples.dungeon.data.Chase;
import dev.espalier.samples.dungeon.data.Chest;
import dev.espalier.samples.dungeon.data.Door;
import dev.espalier.samples.dungeon.data.Doorway;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Loot;
import dev.espalier.samples.dungeon.data.Mood;
import dev.espalier.samples.dungeon.data.Patrol;
import dev.espalier.samples.dungeon.data.Progress;
import dev.espalier.samples.dungeon.data.Rules;
import dev.espalier.samples.dungeon.data.Solid;
import dev.espalier.samples.dungeon.rules.CarriedBy;
import dev.espalier.samples.dungeon.rules.DungeonSchedule;
import dev.espalier.samples.dungeon.rules.Flier;
import dev.espalier.samples.dungeon.rules.PlayerButton;
import dev.espalier.samples.dungeon.rules.Scored;
import dev.espalier.samples.dungeon.window.DungeonFrame;
import dev.espalier.samples.loop.GameLoop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DungeonTest {
    private final Set<PlayerButton> held = EnumSet.noneOf(PlayerButton.class);
    private final World world = Dungeon.load(null);
    private final Scenery scenery = Dungeon.scenery(world, null);
    private final GameLoop game = new GameLoop(world);
    private final Entity hero = at("/Level/Room 1/Hero");
    private final Health health = world.get(hero, Health.class);

    @BeforeEach
    void installRules() {
        DungeonSchedule.install(world, () -> held);
    }

    private Entity at(String path) {
        return Objects.requireNonNull(world.hierarchy().find(path), path);
    }

    private DungeonFrame frame() {
        return DungeonFrame.of(world, scenery, image -> new Dimension2D(16, 16));
    }

    private void run(int frames) {
        for (int i = 0; i < frames; i++) {
            game.frame();
        }
    }

    private void runUntil(BooleanSupplier done) {
        for (int i = 0; i < 20_000 && !done.getAsBoolean(); i++) {
            game.frame();
        }
        assertThat(done.getAsBoolean())
                .as("reached by tick %d; the hero is %s", world.tickCount(), world.read(hero))
                .isTrue();
    }

    private void place(Entity where, float offsetX) {
        WorldTransform spot = WorldTransform.of(world, where);
        world.put(hero, new Transform2D(spot.x() + offsetX, spot.y()));
    }

    private void autopilot(boolean enabled) {
        world.global(Autopilot.class).obtain().enabled = enabled;
    }

    @Test
    void theShippedScenesAreCanonical() throws IOException {
        for (String name : List.of("level.scene.json", "treasure-room.scene.json", "dungeon.tileset.json")) {
            World loaded = Dungeon.emptyWorld();
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            assertThat(Archives.unpack(loaded, ArchiveSource.resource(Dungeon.class, name))
                            .warnings())
                    .isEmpty();
            Archives.snapshot(loaded, SaveOptions.defaults()).writeTo(saved, ArchiveFormat.SCENE);

            try (InputStream shipped = Dungeon.class.getResourceAsStream(name)) {
                assertThat(shipped).hasContent(saved.toString(StandardCharsets.UTF_8));
            }
        }
    }

    @Test
    void anEditToTheHeroStaysWhileNobodyPlays() {
        health.hp = 60;
        Value before = world.read(hero);

        run(900);

        assertThat(world.read(hero)).isEqualTo(before);
    }

    @Test
    void theHeroReactsToLowHealthFallsAndGetsUpAgain() {
        health.hp = 20;
        run(1);
        assertThat(world.get(hero, Mood.class)).isEqualTo(Mood.DESPERATE);
        assertThat(world.get(hero, Sprite.class).tint).isEqualTo(Mood.DESPERATE.tint());

        health.hp = 0;
        held.add(PlayerButton.RIGHT);
        run(10);
        assertThat(world.get(hero, Mood.class)).isEqualTo(Mood.FALLEN);
        assertThat(world.get(hero, Transform2D.class).x).isZero();
        assertThat(frame().banner()).startsWith("You have fallen");

        health.hp = 100;
        run(10);
        assertThat(world.get(hero, Transform2D.class).rotation).isZero();
        assertThat(world.get(hero, Transform2D.class).x).isPositive();
    }

    @Test
    void theHeroStopsAtAWallOfTheGridUntilItIsErasedAndTheTilesAreDrawn() {
        held.add(PlayerButton.DOWN);
        run(200);
        assertThat(world.get(hero, Transform2D.class).y).isBetween(48f, 52f);
        world.get(at("/Level/Collision"), IntGrid.class).set(0, 4, 0);
        run(60);
        assertThat(world.get(hero, Transform2D.class).y).isBetween(64f, 68f);

        int all = frame().figures().size();
        TileLayer walls = world.get(at("/Level/Walls"), TileLayer.class);
        walls.visible = false;
        assertThat(all - frame().figures().size()).isPositive().isEqualTo(walls.size());
    }

    @Test
    void aDoorBlocksTheWayUntilItsKeyIsBrought() {
        Door door = world.get(at("/Level/Room 1/East Passage/Brass Door"), Door.class);
        held.add(PlayerButton.RIGHT);
        run(200);
        assertThat(door.open).isFalse();
        assertThat(world.get(hero, Transform2D.class).x).isBetween(85f, 104f);

        place(at("/Level/Room 1/Brass Key"), 0);
        run(1);
        place(at("/Level/Room 1/Start"), 0);
        run(120);

        assertThat(door.open).isTrue();
        assertThat(world.get(hero, Transform2D.class).x).isGreaterThan(120);
    }

    @Test
    void aKeyIsCarriedByARelationAndTakenLootIsDisabledUntilTheNextRound() {
        Entity key = at("/Level/Room 1/Brass Key");
        Entity coin = world.view(Loot.class).first();
        List<Scored> heard = new ArrayList<>();
        Events.of(world).on(Scored.class, heard::add);
        int drawn = frame().figures().size();
        place(coin, 0);
        run(2);
        assertThat(Toggles.of(world).isEnabled(coin)).isFalse();
        assertThat(frame().figures()).hasSize(drawn - 1);
        assertThat(heard).containsExactly(new Scored(coin, 10));
        assertThat(frame().score()).isEqualTo(10);

        place(key, 0);
        run(1);
        assertThat(Relations.of(world).target(key, CarriedBy.class)).isEqualTo(hero);

        held.add(PlayerButton.RESTART);
        run(1);
        assertThat(Toggles.of(world).isEnabled(coin)).isTrue();
        assertThat(Relations.of(world).pairs(key, Pair.ANY)).isEmpty();
    }

    @Test
    void aFlierCrossesWhatStopsAWalker() {
        Entity room = at("/Level/Room 1");
        Entity bat = world.view(Chase.class).where(Kinds.is(Flier.class)).first();
        Entity walker = world.view(Chase.class).where(Kinds.isNot(Flier.class)).first();
        world.spawn(new Transform2D(30, 0), new Solid(8, 200)).under(room);
        for (Entity monster : List.of(bat, walker)) {
            world.hierarchy().adopt(room, monster);
            world.put(monster, new Transform2D(50, 0));
        }
        run(200);
        assertThat(world.get(bat, Transform2D.class).x).isLessThan(20);
        assertThat(world.get(walker, Transform2D.class).x).isGreaterThan(30);
    }

    @Test
    void aMonsterChasesItsTargetBitesOnlyDuringPlayAndCanBeSlain() {
        Entity guardian = at("/Level/Room 4/Guardian");
        place(guardian, -40);
        run(200);
        assertThat(WorldTransform.of(world, guardian).x()).isLessThan(-30);
        assertThat(health.hp).isEqualTo(100);

        held.add(PlayerButton.ATTACK);
        runUntil(() -> world.get(guardian, Health.class).hp == 0);

        assertThat(health.hp).isLessThan(100);
        assertThat(world.global(Progress.class).get().score).isPositive();
    }

    @Test
    void theAutopilotWinsStartsAgainAndCanBeStopped() {
        Chest chest = world.get(at("/Level/Room 4/Chest"), Chest.class);
        Progress progress = world.global(Progress.class).get();
        autopilot(true);

        runUntil(() -> chest.open);
        assertThat(progress.round).isEqualTo(1);
        runUntil(() -> progress.round == 2);
        assertThat(chest.open).isFalse();
        runUntil(() -> health.hp < 100);

        autopilot(false);
        run(1);
        Value before = world.read(hero);
        run(300);
        assertThat(world.read(hero)).isEqualTo(before);
    }

    @Test
    void theSecondLevelIsPlayedThroughBothDoorsToItsChest() throws URISyntaxException {
        Path file = Path.of(Objects.requireNonNull(Dungeon.class.getResource("tomb.scene.json"))
                .toURI());
        World tomb = Dungeon.load(file);
        tomb.global(Autopilot.class).obtain().enabled = true;
        DungeonSchedule.install(tomb, Set::of);
        GameLoop played = new GameLoop(tomb);
        Chest chest = tomb.get(Objects.requireNonNull(tomb.hierarchy().find("/Chest")), Chest.class);

        for (int frame = 0; frame < 20_000 && !chest.open; frame++) {
            played.frame();
        }

        assertThat(chest.open).isTrue();
        assertThat(tomb.global(Progress.class).get().round).isEqualTo(1);
        assertThat(tomb.view(Door.class).collect()).hasSize(2).allMatch(door -> tomb.get(door, Door.class).open);
    }

    @Test
    void aGraftedTreasureRoomIsPlayable() {
        run(5);
        GraftMap room = Archives.graft(world, ArchiveSource.resource(Dungeon.class, "treasure-room.scene.json"));
        autopilot(true);

        runUntil(() -> world.get(at("/Treasure Room/Chest"), Chest.class).open);

        assertThat(world.get(room.get("emerald-door"), Door.class).open).isTrue();
        assertThat(world.get(at("/Treasure Room/Bat"), Chase.class).target).isEqualTo(hero);
    }

    @Test
    void inputIsStillReadWhilePaused() {
        world.setPaused(true);
        held.addAll(Set.of(PlayerButton.RIGHT, PlayerButton.RESTART));
        run(5);

        assertThat(world.get(hero, Transform2D.class).x).isZero();
        assertThat(world.global(Progress.class).get().restart).isTrue();
        assertThat(frame().banner()).isEqualTo("Paused");
    }

    @Test
    void theGameSurvivesWhateverAnEditorDoes() {
        List<Value> oddities = Stream.of(
                        "null",
                        "0",
                        "-1",
                        "2147483647",
                        "-2147483648",
                        "1e30",
                        "\"NaN\"",
                        "\"Infinity\"",
                        "\"?\"",
                        "true")
                .map(JsonValueReader::parse)
                .toList();
        Random random = new Random(1);
        for (int round = 0; round < 400; round++) {
            autopilot(true);
            List<Entity> all = world.view().collect();
            Entity victim = world.isAlive(hero) && round % 8 == 0 ? hero : all.get(random.nextInt(all.size()));
            Entity other = all.get(random.nextInt(all.size()));
            Class<?> type = Dungeon.COMPONENTS.get(random.nextInt(Dungeon.COMPONENTS.size()));
            switch (round == 380 ? 0 : 1 + random.nextInt(12)) {
                case 0 -> world.destroy(hero);
                case 1 -> world.destroy(victim.equals(hero) ? other : victim);
                case 2 -> world.remove(victim, type);
                case 3, 4 -> world.obtain(victim, type);
                case 5 -> world.duplicate(victim);
                case 6 -> world.hierarchy().orphan(victim);
                case 7 ->
                    List.of(Progress.class, Rules.class, Autopilot.class)
                            .forEach(global -> world.global(global).remove());
                default -> scramble(victim, type, random, oddities);
            }
            run(3);
            assertThat(frame().figures()).isNotEmpty();
        }
        world.reset();
        run(3);

        assertThat(frame().banner()).isEqualTo("There is no hero");
    }

    private <T> void scramble(Entity entity, Class<T> type, Random random, List<Value> oddities) {
        TypeInfo<T> info = world.registry().type(type);
        for (FieldDef field : info.def().fields()) {
            Value value = oddities.get(random.nextInt(oddities.size()));
            List<ValueException> refusals = new ArrayList<>();
            world.schema().conform(field.kind(), value, refusals::add);
            if (refusals.isEmpty() && !(world.schema().bare(field.kind()) == Kind.Scalar.ENTITY && !value.isNull())) {
                world.put(
                        entity,
                        info.write(world.obtain(entity, type), FieldPath.root().key(field.name()), value));
            }
        }
    }

    @Test
    void aPatrolWalksItsRouteInOrder() {
        Patrol patrol = new Patrol();
        patrol.route.addAll(List.of(new Patrol.Stop(-20, 0), new Patrol.Stop(-20, 20)));
        Entity guard = world.create(new Transform2D(), patrol);
        world.hierarchy().adopt(at("/Level/Room 1"), guard);
        Transform2D place = world.get(guard, Transform2D.class);
        runUntil(() -> place.x < -18);
        assertThat(place.y).isZero();
        runUntil(() -> place.y > 18);
        runUntil(() -> place.y < 2);
    }

    @Test
    void aDoorwayLoadsItsLevelOnceAndLeadsBack() {
        Doorway doorway = new Doorway();
        doorway.leadsTo = EntityLink.to("treasure-room.scene.json", "treasure-room");
        WorldTransform start = WorldTransform.of(world, hero);
        Entity entrance = world.create(new Transform2D(start.x(), start.y()), doorway);
        run(1);
        Entity exit = EntityLinks.find(world, entrance, doorway.leadsTo);
        assertThat(WorldTransform.of(world, hero).x())
                .isEqualTo(WorldTransform.of(world, exit).x())
                .isGreaterThan(5000);
        Doorway back = new Doorway();
        back.leadsTo = EntityLink.to(entrance);
        world.put(exit, back);
        run(5);
        assertThat(WorldTransform.of(world, hero).x())
                .as("until it has stepped off")
                .isGreaterThan(5000);
        place(exit, 30);
        run(1);
        place(exit, 0);
        run(1);
        assertThat(WorldTransform.of(world, hero).x()).isEqualTo(start.x());
    }
}
