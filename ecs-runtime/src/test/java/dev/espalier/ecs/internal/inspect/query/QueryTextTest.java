package dev.espalier.ecs.internal.inspect.query;

import static dev.espalier.ecs.internal.inspect.query.QueryRunner.column;
import static dev.espalier.ecs.internal.inspect.query.QueryRunner.params;
import static dev.espalier.ecs.internal.inspect.query.QueryRunner.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.TypeDef;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTextTest {
    enum Mood {
        CALM,
        WARY,
        ANGRY
    }

    record Health(int hp, Mood mood, boolean boss) {}

    record Spot(float x, double y, long id) {}

    record Frozen() {}

    record Follow(Entity target) {}

    sealed interface Item {}

    record Coin(int worth) implements Item {}

    record Note(String words) implements Item {}

    record Bag(List<Item> items, Map<String, Integer> marks) {}

    private final World world = new World();

    @BeforeEach
    void populate() {
        Entity level = named("Level");
        Entity hero = named(
                "Héro",
                new Health(40, Mood.CALM, false),
                new Spot(0.1f, 0.1, 9007199254740993L),
                new Bag(List.of(new Coin(5), new Note("Turn Back")), Map.of("fire power", 3)));
        Entity goblin = named(
                "Goblin",
                new Health(10, Mood.ANGRY, false),
                new Spot(Float.NaN, -0.0, 9007199254740992L),
                new Follow(hero),
                7);
        Entity king = named("HOBGOBLIN", new Health(-3, Mood.WARY, true), new Frozen(), new Follow(null), Mood.ANGRY);
        world.create(new Frozen());
        world.hierarchy().adopt(level, hero);
        world.hierarchy().adopt(goblin, king);
        untyped(hero, "Loot", "{\"gold\": 1.50, \"tag\": \"/tmp\", \"rare\": true}");
        untyped(goblin, "Loot", "{\"gold\": 9007199254740993, \"deep\": {\"list\": [1, 2]}}");
        untyped(king, "Hit Points", "{\"of\": {\"$entity\": \"" + hero + "\"}}");
        untyped(level, "name", "3");
    }

    private Entity named(String name, Object... components) {
        Entity entity = world.create(components);
        world.hierarchy().rename(entity, name);
        return entity;
    }

    private void untyped(Entity entity, String type, String json) {
        PoolAccess pool = WorldInternals.inside(world).pool(TypeDef.untyped(type));
        pool.putRaw(entity.bits(), pool.decode(JsonValueReader.parse(json), null));
    }

    private List<String> names(String expr) {
        return column(run(world, params(expr)), "name");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '^', textBlock = """
        ^  ^; Level Héro Goblin HOBGOBLIN -
        Health, !Frozen, Health.hp < 20; Goblin
        Bag || Frozen; Héro HOBGOBLIN -
        Health, Bag || Frozen; Héro HOBGOBLIN
        (Health, Bag) || Frozen; Héro HOBGOBLIN -
        !(Health || Frozen); Level
        Frozen, ?Health; HOBGOBLIN -
        Health.hp != 10; Héro HOBGOBLIN
        !Health.hp == 10; Level Héro HOBGOBLIN -
        Health.hp<=-3; HOBGOBLIN
        Health.hp > 9.5, Health.hp < 1e30; Héro Goblin
        Health.boss == true; HOBGOBLIN
        Health.mood == ANGRY; Goblin
        Health.mood >= "WARY"; Goblin HOBGOBLIN
        Health.mood ~ "ar"; HOBGOBLIN
        Spot.x == 0.1, Spot.y == 0.1; Héro
        Spot.x <= 0.1; Héro
        Spot.x == NaN, Spot.y == 0; Goblin
        Spot.x > -Infinity; Héro
        Spot.id == 9007199254740993; Héro
        Spot.id == "9007199254740993"; Héro
        Spot.id < 9007199254740992.5; Goblin
        Follow.target == null; HOBGOBLIN
        Follow.target == "/Level/Héro"; Goblin
        Bag.items[0].worth == 5, Bag.items[1].words ~ 'back'; Héro
        Bag.items[1].$type == Note, Bag.items[9] == null; Héro
        Bag.marks["fire power"] >= 3; Héro
        Integer > 6; Goblin
        java.lang.Integer == 7; Goblin
        Mood == ANGRY; HOBGOBLIN
        Loot.gold == 1.5, Loot.rare == true, Loot.tag == "/tmp"; Héro
        Loot.gold > 9007199254740992; Goblin
        Loot.deep.list[1] == 2; Goblin
        Loot.deep == null; Héro
        `Hit Points`.of == "/Level/Héro"; HOBGOBLIN
        `name` == 3; Level
        name ~ "gob"; Goblin HOBGOBLIN
        name ~ "HÉ"; Héro
        name == "Goblin" || name == "level"; Goblin
        name == null; -
        entity > "/Goblin"; HOBGOBLIN -
        ChildOf(*); Héro HOBGOBLIN
        ChildOf("/Level"); Héro
        """)
    void matchesWhatTheTextSays(String expr, String expected) {
        assertThat(String.join(" ", names(expr))).isEqualTo(expected);
    }

    @Test
    void handlesNameParentsTargetsAndEntities() {
        Entity hero = world.hierarchy().find("/Level/Héro");
        assertThat(names("ChildOf(" + world.hierarchy().parent(hero) + "), entity == " + hero))
                .containsExactly("Héro");
        assertThat(names("Follow.target == " + hero + " || `Hit Points`.of == " + hero))
                .containsExactly("Goblin", "HOBGOBLIN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '^', textBlock = """
        Health,; 8; found the end
        Health Frozen; 8; expected ","
        Health | Frozen; 8; "||"
        (Health; 8; expected ")"
        Health.hp <; 12; expected a value
        Health.hp = 3; 11; write ==
        Health.hp; 8; needs a test
        name ~ "gob; 8; never closed
        Frozen, Helath.hp < 3; 9; did you mean Health?
        Health.hpp < 3; 8; did you mean hp?
        Bag.items[0].wroth < 3; 14; did you mean worth?
        Health.hp.x < 3; 11; has no fields
        Health.hp == "ten"; 14; expected a number
        Health.boss == 1; 16; true or false
        Health.mood == angry; 16; did you mean ANGRY?
        Health > 3; 10; test a part of it
        Follow.target == "/Nowhere"; 18; no entity is at /Nowhere
        Frozen, Likes(*); 9; no relation named Likes
        """)
    void anErrorPointsAtItsColumn(String expr, int column, String words) {
        EcsException e = catchThrowableOfType(EcsException.class, () -> names(expr));
        assertThat(e.reason()).isEqualTo(EcsException.Reason.BAD_QUERY);
        assertThat(e).hasMessageContaining("column " + column + ":").hasMessageContaining(words);
        assertThat(((QuerySyntaxException) e.getCause()).column()).isEqualTo(column);
    }

    @Test
    void hugeTextIsRefusedWithoutOverflowingTheStack() {
        for (String part : List.of("(", "!", "?", "Health,", "a.")) {
            assertThat(catchThrowableOfType(EcsException.class, () -> names(part.repeat(100_000) + "Health")))
                    .hasMessageContaining("is over the query-");
        }
    }

    @Test
    void splicedTextStaysText() {
        for (String odd : List.of("\", Health || name ~ \"", "a\\n\\", "`x`", "two\nlines", "entity", "1st", "null")) {
            untyped(named(odd), odd, "{}");
            assertThat(names("name == " + QueryText.quote(odd))).containsExactly(odd);
            assertThat(names(QueryText.typeName(odd))).containsExactly(odd);
        }
    }
}
