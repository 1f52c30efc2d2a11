package dev.espalier.reflect.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaTest {
    private static final Kind HERO = new Kind.Named("game.Hero");

    private final Schema schema = Schema.fromValue(JsonValueReader.parse("""
        {"game.Mood": {"form": "enum", "constants": ["CALM", "ANGRY"]},
         "game.Hero": {"form": "struct", "fields": [
           {"name": "hp", "kind": "int", "default": 100, "formerNames": ["life"], "readOnly": true},
           {"name": "speed", "kind": "float"},
           {"name": "mood", "kind": "game.Mood"},
           {"name": "seen", "kind": "set<int>"},
           {"name": "guards", "kind": "map<entity,float?>"}]}}
        """));

    @Test
    void conformingGivesTheCanonicalForm() {
        Value value = schema.conform(
                HERO,
                JsonValueReader.parse("{\"seen\": [10, 9], \"speed\": 1, \"life\": 4.0, \"guards\": [[\"2v1\", 1]]}"));

        assertThat(value).hasToString(JsonValueReader.parse("""
            {"hp": 4, "speed": 1.0, "mood": "CALM", "seen": [9, 10], "guards": [[{"$entity": "2v1"}, 1.0]]}
            """).toString());
        assertThat(schema.conform(HERO, value)).isEqualTo(value);
    }

    @Test
    void strictConformingNamesTheFirstFault() {
        assertThatThrownBy(() -> schema.conform(HERO, JsonValueReader.parse("{\"guards\": [[\"2v1\", {}]]}")))
                .hasMessage("guards[0][1]: expected a number, found {}");
        assertThatThrownBy(() -> schema.conform(HERO, JsonValueReader.parse("{\"mana\": 1}")))
                .hasMessageStartingWith("mana: Hero has no such field");
    }

    @Test
    void lenientConformingKeepsARemovedConstantAndNamesItsPlace() {
        List<ValueException> problems = new ArrayList<>();

        Value.Struct kept = schema.conform(
                        HERO,
                        JsonValueReader.parse("{\"mood\": \"SAD\", \"mana\": 1, \"seen\": [true]}"),
                        problems::add)
                .asStruct();

        assertThat(kept.get("mood")).isEqualTo(Value.of("SAD"));
        assertThat(kept.get("mana")).isEqualTo(Value.of(1));
        assertThat(problems).extracting(problem -> problem.path().toString()).containsExactly("mood", "seen[0]");
    }

    @Test
    void aPathLeadsToAKindThroughDeclaredFields() {
        Value hero = schema.conform(HERO, JsonValueReader.parse("{\"guards\": [[\"2v1\", 1]]}"));

        assertThat(schema.placeOf(HERO, hero, FieldPath.parse("guards[0][0]")).kind())
                .isEqualTo(Kind.Scalar.ENTITY);
        assertThat(schema.placeOf(HERO, hero, FieldPath.parse("hp"))
                        .fields()
                        .get(0)
                        .isReadOnly())
                .isTrue();
    }

    @Test
    void kindsAreReadBackFromTheirTextAndFaultyOnesAreRefused() {
        assertThat(Kind.parse("orderedmap<string,list<game.Item?>>"))
                .hasToString("orderedmap<string,list<game.Item?>>");
        assertThatThrownBy(() -> Kind.parse("map<int>")).hasMessageStartingWith("expected a kind");
        assertThatThrownBy(() -> Schema.fromValue(JsonValueReader.parse("{\"A\": {\"form\": \"blob\"}}")))
                .hasMessageStartingWith("A.form: expected struct");
    }
}
