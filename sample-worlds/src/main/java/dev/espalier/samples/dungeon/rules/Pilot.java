package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.samples.dungeon.data.Autopilot;
import dev.espalier.samples.dungeon.data.Chest;
import dev.espalier.samples.dungeon.data.Doorway;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Key;
import dev.espalier.samples.dungeon.data.Loot;
import dev.espalier.samples.dungeon.data.Monster;
import dev.espalier.samples.dungeon.data.Progress;
import dev.espalier.samples.loop.GameLoop;
import dev.espalier.samples.loop.Update;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Plays the game: heads for the nearest thing worth having, fights on the way, and starts again when none is left. */
final class Pilot {
    private static final int CELL = 8;
    private static final int MAX_CELLS = 20_000;
    private static final int REPLAN_TICKS = 30;
    private static final int MAX_IDLE_TICKS = 3 * GameLoop.TICKS_PER_SECOND;

    private record Goal(DungeonPoint place, double reach) {}

    private record Cell(int column, int row) {
        DungeonPoint centre() {
            return new DungeonPoint((double) column * CELL, (double) row * CELL);
        }

        List<Cell> neighbours() {
            return List.of(
                    new Cell(column + 1, row),
                    new Cell(column - 1, row),
                    new Cell(column, row + 1),
                    new Cell(column, row - 1));
        }
    }

    private final World world;
    private final Terrain terrain;
    private final PlayerControls controls;
    private final Treasure treasure;
    private final Deque<DungeonPoint> route = new ArrayDeque<>();
    private int idleTicks;

    Pilot(World world, Terrain terrain, PlayerControls controls, Treasure treasure) {
        this.world = world;
        this.terrain = terrain;
        this.controls = controls;
        this.treasure = treasure;
    }

    void play(Update update) {
        if (!world.global(Autopilot.class).obtain().enabled
                || world.view(Hero.class).isEmpty()) {
            route.clear();
            idleTicks = 0;
            return;
        }
        List<Entity> heroes = ActiveEntities.standing(world, Hero.class);
        if (heroes.isEmpty()) {
            route.clear();
        } else {
            steer(heroes.get(0), update.tick());
        }
        idleTicks = route.isEmpty() && !controls.attack ? idleTicks + 1 : 0;
        if (idleTicks > MAX_IDLE_TICKS) {
            idleTicks = 0;
            world.global(Progress.class).obtain().restart = true;
        }
    }

    private void steer(Entity hero, long tick) {
        DungeonPoint here = DungeonPoint.of(world, hero);
        if (tick % REPLAN_TICKS == 0 || (route.isEmpty() && idleTicks == 1)) {
            plan(here, goals(hero));
        }
        double stride = Math.max(1, world.get(hero, Hero.class).speed);
        while (!route.isEmpty() && route.element().isWithin(stride, here)) {
            route.remove();
        }
        controls.direction =
                route.isEmpty() ? DungeonPoint.ZERO : route.element().minus(here);
        controls.attack = prey().stream()
                .anyMatch(monster -> DungeonPoint.of(world, monster).isWithin(Combat.SWORD_REACH, here));
    }

    private List<Entity> prey() {
        return ActiveEntities.standing(world, Monster.class).stream()
                .filter(monster -> world.has(monster, Health.class))
                .toList();
    }

    private List<Goal> goals(Entity hero) {
        List<Goal> goals = new ArrayList<>();
        BiConsumer<Entity, Double> want =
                (entity, reach) -> goals.add(new Goal(DungeonPoint.of(world, entity), reach - 3));
        prey().forEach(monster -> want.accept(monster, Combat.SWORD_REACH / 2));
        world.each(Key.class, (entity, key) -> {
            Entity door = ActiveEntities.doorFor(world, entity, hero);
            if (door != null) {
                want.accept(door, Treasure.DOOR_REACH);
            } else if (ActiveEntities.lies(world, entity)) {
                want.accept(entity, Treasure.PICKUP_REACH);
            }
        });
        world.each(Doorway.class, (entity, doorway) -> {
            if (doorway.leadsTo != null && !doorway.used) {
                want.accept(entity, Travel.DOORWAY_REACH + 1);
            }
        });
        world.each(Chest.class, (entity, chest) -> {
            if (!chest.open) {
                want.accept(entity, Treasure.PICKUP_REACH);
            }
        });
        world.each(Loot.class, (entity, loot) -> {
            if (treasure.wants(hero, loot)) {
                want.accept(entity, Treasure.PICKUP_REACH);
            }
        });
        return goals;
    }

    /** A breadth-first search of the grid, to the first cell from which a goal is in reach. */
    private void plan(DungeonPoint here, List<Goal> goals) {
        route.clear();
        Cell start = new Cell((int) Math.round(here.x() / CELL), (int) Math.round(here.y() / CELL));
        Map<Cell, Cell> cameFrom = new HashMap<>(Map.of(start, start));
        Deque<Cell> frontier = new ArrayDeque<>(List.of(start));
        while (!frontier.isEmpty() && !goals.isEmpty() && cameFrom.size() < MAX_CELLS) {
            Cell cell = frontier.remove();
            if (goals.stream().anyMatch(goal -> goal.place().isWithin(goal.reach(), cell.centre()))) {
                route.push(cell.centre());
                for (Cell at = cameFrom.get(cell); at != null && !at.equals(start); at = cameFrom.get(at)) {
                    route.push(at.centre());
                }
                return;
            }
            for (Cell next : cell.neighbours()) {
                if (!cameFrom.containsKey(next) && terrain.isOpen(next.centre(), null)) {
                    cameFrom.put(next, cell);
                    frontier.add(next);
                }
            }
        }
    }
}
