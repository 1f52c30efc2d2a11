package dev.espalier.ecs;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Parts.Follow;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Position;
import dev.espalier.ecs.Parts.Squad;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PatchTest {
    static final class Stats {
        long gold;

        @ReadOnly
        int born;

        Set<Integer> rolls = new HashSet<>(Set.of(1, 5));
        Map<String, Integer> skills = new HashMap<>();
        List<Squad> squads = new ArrayList<>();
    }

    private final World world = new World();
    private final Entity hero = world.spawn(new Health(), new Position(0, 0), new Stats())
            .rename("Hero")
            .entity();

    private PatchResult patch(String edits) {
        return world.apply(JsonValueReader.parse("[" + edits.replace('\'', '"') + "]").asList().stream()
                .map(Edit::fromValue)
                .toList());
    }

    private PatchResult set(String component, String path, String value) {
        return patch("{'op':'set','entity':'/Hero','component':'" + component + "','path':'" + path + "','value':"
                + value + "}");
    }

    @Test
    void setWritesInPlaceAndItsInverseTouchesOnlyThatField() {
        Position position = world.get(hero, Position.class);
        List<Edit> undo = set("Position", "x", "4").undo();
        assertThat(position.x).isEqualTo(4);
        position.y = 9;
        world.apply(undo);
        assertThat(List.of(position.x, position.y)).containsExactly(0f, 9f);
    }

    @Test
    void aLongIsExact() {
        set("Stats", "gold", "9007199254740993");
        assertThat(world.get(hero, Stats.class).gold).isEqualTo(9007199254740993L);
    }

    @Test
    void eachKindOfFailureHasItsReasonAndPlace() {
        assertRefused(
                Reason.BAD_VALUE,
                "Hero (0v1) Position.x: expected a number, found {}",
                () -> set("Position", "x", "{}"));
        assertRefused(Reason.NO_SUCH_FIELD, "it has x, y", () -> set("Position", "z", "1"));
        assertRefused(Reason.NO_SUCH_FIELD, "the list has 0", () -> set("Stats", "squads[0]", "{}"));
        assertRefused(Reason.NO_SUCH_TYPE, "did you mean Health", () -> set("health", "hp", "1"));
        assertRefused(Reason.NO_SUCH_COMPONENT, "has no Squad", () -> set("Squad", "members", "[]"));
        assertRefused(Reason.READ_ONLY, "Stats.born", () -> set("Stats", "born", "1"));
        assertRefused(Reason.NO_SUCH_ENTITY, "9v9", () -> set("Stats", "squads", "[{'members':['9v9']}]"));
        assertRefused(Reason.BAD_EDIT, "subtre", () -> patch("{'op':'destroy','entity':'/Hero','subtre':true}"));
        assertRefused(Reason.BAD_EDIT, "needs \"parent\"", () -> patch("{'op':'reparent','entity':'/Hero'}"));
        assertRefused(Reason.CYCLE, "own parent", () -> patch("{'op':'reparent','entity':'/Hero','parent':'0v1'}"));
        assertRefused(Reason.EXPIRED, "nope", () -> patch("{'op':'restore','token':'nope'}"));
    }

    @Test
    void labelsNameNewEntitiesInLaterEditsAndInReferences() {
        world.pool(Follow.class);
        PatchResult result = patch("{'op':'create','label':'a','name':'A','components':{'Follow':{'target':'$a'}}},"
                + "{'op':'put','entity':'/Hero','component':'Follow','value':{'target':{'$entity':'$a'}}},"
                + "{'op':'reparent','entity':'/Hero','parent':'$a'}");
        Entity a = Entity.parse(result.created().get("a"));
        assertThat(world.get(a, Follow.class)).isEqualTo(new Follow(a)).isEqualTo(world.get(hero, Follow.class));
        assertThat(world.hierarchy().find("A/Hero")).isEqualTo(hero);
    }

    @Test
    void undoingADeleteBringsBackTheHandlesAndTheVeryObjects() {
        Squad squad = new Squad();
        squad.banner = new Object();
        Entity child = world.spawn(squad).under(hero).entity();
        Entity fan = world.create(new Follow(child));
        List<Edit> undo = patch("{'op':'destroy','entity':'/Hero','subtree':true},{'op':'destroy','entity':'1v1'}")
                .undo();
        assertThat(world.create().index()).isEqualTo(3);
        world.apply(undo);
        assertThat(world.get(world.get(fan, Follow.class).target(), Squad.class))
                .isSameAs(squad);
        assertRefused(Reason.EXPIRED, "used already", () -> world.apply(undo));
    }

    @Test
    void undoBringsBackWhatNoValueCanSay() {
        Squad squad = new Squad();
        squad.banner = new Object();
        world.get(hero, Stats.class).squads.add(squad);
        List<Edit> redo = world.apply(set("Stats", "squads", "[]").undo()).undo();
        assertThat(world.get(hero, Stats.class).squads).containsExactly(squad);
        world.apply(redo);
        assertThat(world.get(hero, Stats.class).squads).isEmpty();
    }

    @Test
    void editsThatReorderASetOrAddAKeyUndo() {
        Stats stats = world.get(hero, Stats.class);
        List<Edit> undo = new ArrayList<>(set("Stats", "rolls[0]", "9").undo());
        undo.addAll(set("Stats", "skills.bow", "2").undo());
        assertThat(stats.rolls).containsOnly(5, 9);
        assertThat(stats.skills).containsEntry("bow", 2);
        world.apply(undo);
        assertThat(stats.rolls).containsOnly(1, 5);
        assertThat(stats.skills).isEmpty();
    }

    @Test
    void undoSaysSoWhenItsEntityIsGone() {
        List<Edit> undo =
                patch("{'op':'remove','entity':'/Hero','component':'Health'}").undo();
        world.destroy(hero);
        assertRefused(Reason.NO_SUCH_ENTITY, "0v1 is not alive", () -> world.apply(undo));
    }

    @Test
    void oldTombstonesExpireAndGiveTheirSlotsBack() {
        List<Edit> undo = patch("{'op':'destroy','entity':'/Hero'}").undo();
        world.apply(world.createAll(200_000, i -> List.of()).stream()
                .sorted(Collections.reverseOrder())
                .map(entity -> Edit.destroy(entity.toString()))
                .toList());
        assertRefused(Reason.EXPIRED, "expired", () -> world.apply(undo));
        assertThat(world.create()).hasToString("0v2");
    }

    @Test
    void globalsAreEditedAsComponents() {
        List<Edit> undo = patch("{'op':'put','entity':'globals','component':'Health#boss','value':{}},"
                        + "{'op':'set','entity':'globals','component':'Health#boss','path':'hp','value':3}")
                .undo();
        assertThat(world.global(Health.class, "boss").get().hp).isEqualTo(3);
        world.apply(undo);
        assertThat(world.global(Health.class, "boss").isSet()).isFalse();
    }

    static final class Late {
        int size;
        List<Position> path = new ArrayList<>();
    }

    @Test
    void aPoolIsConvertedWhenItsClassTurnsUpAndKeepsUnknownFields() {
        patch("{'op':'put','entity':'/Hero','component':'Late','untyped':true,"
                + "'value':{'size':2,'note':1.50,'path':[{'x':1,'y':2,'z':7}]}}");
        assertThat(world.get(hero, Late.class).size).isEqualTo(2);
        set("Late", "path[0].y", "3");
        world.apply(set("Late", "note", "0").undo());
        assertThat(world.read(hero).get("Late"))
                .hasToString("{\"size\": 2, \"path\": [{\"x\": 1.0, \"y\": 3.0, \"z\": 7}], \"note\": 1.50}");
    }

    @Test
    void aPoolThatDoesNotFitItsClassStaysAsItWas() {
        world.create();
        patch("{'op':'put','entity':'0v1','component':'Late','untyped':true,'value':{'size':1}},"
                + "{'op':'put','entity':'1v1','component':'Late','value':{'size':'big'}}");
        assertRefused(Reason.BAD_VALUE, "Late of 1v1", () -> world.pool(Late.class));
        assertThat(WorldInternals.inside(world).pools())
                .filteredOn(pool -> pool.javaType() == null)
                .singleElement()
                .satisfies(pool -> assertThat(pool.size()).isEqualTo(2));
        patch("{'op':'set','entity':'1v1','component':'Late','path':'size','value':5}");
        assertThat(world.view(Late.class).count()).isEqualTo(2);
    }
}
