package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SimpleTimeZone;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Objects whose behaviour depends on more than their fields: constants, views and the settings of collections. */
@SuppressWarnings("UnusedVariable")
class ObjectIdiomsTest {
    enum Route {
        PACK,
        SCENE,
        DUPLICATE,
        INSTANCE
    }

    interface State {
        State ASLEEP = new State() {};
    }

    static final class Idle implements State {
        static final Idle INSTANCE = new Idle();
    }

    static final class Tool {
        static final Tool AXE = new Tool("axe");
        static final Tool SAW = new Tool("saw");
        final String name;

        Tool(String name) {
            this.name = name;
        }
    }

    static final class Phase {
        static final Phase DAY = new Phase();
        static final Phase NIGHT = new Phase();
    }

    static class Worker {
        List<State> states = new ArrayList<>();
        Map<Tool, Integer> wear = new HashMap<>();
        Tool held = Tool.AXE;
    }

    static class Party {
        final List<Entity> members = new ArrayList<>();
        final List<Entity> view = Collections.unmodifiableList(members);
        final Map<String, Integer> gold = new HashMap<>();
        transient Map<String, Integer> goldView = Collections.unmodifiableMap(gold);
        final List<Entity> banned = Collections.unmodifiableList(new ArrayList<>());
    }

    static class Stock {
        final Map<String, Integer> counts = new HashMap<>(Map.of("rope", 1, "torch", 2));
        final Set<String> names = counts.keySet();
    }

    static class Search {
        int[] costs = {};
        Queue<Integer> open = new PriorityQueue<>(Comparator.comparingInt(node -> costs[node]));
    }

    record Cell(int x) {}

    static class Settings {
        BlockingQueue<String> orders = new ArrayBlockingQueue<>(2);
        Set<Cell> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<String> online = ConcurrentHashMap.newKeySet();
        Map<String, Integer> ranks = Map.of();
        Class<?> column = Object.class;
    }

    record Room(List<Room> exits) {
        Room {
            exits = new ArrayList<>(exits);
        }
    }

    record Dungeon(Room start) {}

    record Any(Object value) {}

    @SuppressWarnings("unchecked")
    private static <T> T again(T component, Route route) {
        World world = new World();
        Entity entity = world.create(component);
        Class<T> type = (Class<T>) component.getClass();
        if (route == Route.DUPLICATE) {
            return world.get(world.duplicate(entity), type);
        }
        if (route == Route.INSTANCE) {
            Prefabs.of(world).makePrefab(entity);
            return world.get(Prefabs.of(world).instantiate(entity), type);
        }
        World fresh = new World();
        fresh.pool(type);
        Archives.unpack(fresh, Game.source(Game.save(world, ArchiveFormat.valueOf(route.name()))));
        return fresh.get(fresh.view(type).single(), type);
    }

    @ParameterizedTest
    @EnumSource
    void constantsComeBackAsThemselves(Route route) {
        Worker worker = new Worker();
        worker.states.addAll(List.of(Idle.INSTANCE, State.ASLEEP));
        worker.held = Tool.SAW;
        worker.wear.put(Tool.SAW, 3);

        Worker other = again(worker, route);

        assertThat(other.states).containsExactly(Idle.INSTANCE, State.ASLEEP);
        assertThat(other.held).isSameAs(Tool.SAW);
        assertThat(other.wear).containsEntry(Tool.SAW, 3);
    }

    @Test
    void anEditLeavesAConstantAsItIsAndItsUndoBringsItBack() {
        World world = new World();
        Entity entity = world.create(new Worker());

        List<Edit> undo = world.apply(
                        List.of(Edit.set(entity.toString(), "Worker", FieldPath.parse("held.name"), Value.of("club"))))
                .undo();

        assertThat(world.get(entity, Worker.class).held.name).isEqualTo("club");
        assertThat(Tool.AXE.name).isEqualTo("axe");
        world.apply(undo);
        assertThat(world.get(entity, Worker.class).held).isSameAs(Tool.AXE);
    }

    @ParameterizedTest
    @EnumSource
    void aViewGoesOnShowingItsField(Route route) {
        Party party = new Party();
        party.members.add(Entity.NONE);
        party.gold.put("ann", 1);

        Party other = again(party, route);
        other.members.add(Entity.NONE);
        other.gold.put("bob", 2);

        assertThat(other.view).hasSize(2);
        assertThat(other.goldView).containsOnlyKeys("ann", "bob");
        assertThat(other.banned).isEmpty();
        assertThat(party.view).hasSize(1);
    }

    @Test
    void aViewOutlivesAChangeOfThePrefab() {
        World world = new World();
        Party prefab = new Party();
        Entity instance = Prefabs.of(world).instantiate(Prefabs.of(world).create(prefab));

        prefab.members.add(Entity.NONE);
        Prefabs.of(world).refresh();

        Party party = world.get(instance, Party.class);
        party.members.add(Entity.NONE);
        assertThat(party.view).hasSize(2);
    }

    @Test
    void anEditOfAKeySetLeavesItsMapAlone() {
        World world = new World();
        Entity entity = world.create(new Stock());
        Value names = Value.items(List.of(Value.of("rope")));

        world.apply(world.apply(List.of(Edit.set(entity.toString(), "Stock", FieldPath.parse("names"), names)))
                .undo());

        assertThat(world.get(entity, Stock.class).counts).containsOnlyKeys("rope", "torch");
        assertThat(world.get(entity, Stock.class).names).containsOnly("rope", "torch");
    }

    @ParameterizedTest
    @EnumSource(names = {"PACK", "SCENE"})
    void aComparatorSeesTheLoadedFieldsOfItsOwner(Route route) {
        Search search = new Search();
        search.costs = new int[] {5, 1, 3};
        search.open.addAll(List.of(0, 1, 2));

        Queue<Integer> open = again(search, route).open;

        assertThat(List.of(open.remove(), open.remove(), open.remove())).containsExactly(1, 2, 0);
    }

    @ParameterizedTest
    @EnumSource
    void collectionsKeepTheirSettings(Route route) {
        Settings settings = new Settings();
        settings.orders.add("go");
        settings.seen.addAll(List.of(new Cell(1), new Cell(1)));
        Map<String, Integer> ranks = new TreeMap<>(Comparator.reverseOrder());
        ranks.putAll(Map.of("a", 1, "b", 2));
        settings.ranks = Collections.unmodifiableMap(ranks);
        settings.column = int.class;

        Settings other = again(settings, route);

        assertThat(other.orders.remainingCapacity()).isOne();
        assertThat(other.seen).hasSize(2);
        assertThat(other.online).isInstanceOf(ConcurrentHashMap.KeySetView.class);
        assertThat(other.ranks.keySet()).containsExactly("b", "a");
        assertThat(other.column).isEqualTo(int.class);
    }

    @ParameterizedTest
    @EnumSource
    void recordsThatCopyTheirListsKeepACycle(Route route) {
        Room hall = new Room(List.of());
        hall.exits().add(new Room(List.of(hall)));

        Room start = again(new Dungeon(hall), route).start();

        assertThat(start.exits().size()).isOne();
        assertThat(start.exits().get(0).exits().size()).isOne();
        assertThat(System.identityHashCode(start.exits().get(0).exits().get(0)))
                .isEqualTo(System.identityHashCode(start));
    }

    @Test
    void whatALoadCouldNotMakeAgainIsRefusedAtTheSave() {
        Set<Cell> twins = Collections.newSetFromMap(new IdentityHashMap<>());
        twins.addAll(List.of(new Cell(1), new Cell(1)));
        Properties defaults = new Properties();
        defaults.setProperty("volume", "3");
        Map<String, Object> byReason = Map.of(
                "constants of Phase that no field tells apart", Phase.NIGHT,
                "whose capacity", new LinkedBlockingQueue<>(2),
                "identity set of equal items", twins,
                "Properties with defaults", new Properties(defaults),
                "no time zone is named Narnia", new SimpleTimeZone(1, "Narnia"));

        byReason.forEach((reason, value) -> assertThatThrownBy(() -> again(new Any(value), Route.PACK))
                .isInstanceOf(EcsException.class)
                .hasMessageContainingAll("cannot save", "Any.value", reason));
    }
}
