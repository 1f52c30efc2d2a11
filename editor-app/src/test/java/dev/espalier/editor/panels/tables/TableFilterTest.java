package dev.espalier.editor.panels.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFilterTest {
    private static final Schema SCHEMA = Schema.of(List.of(TypeDef.untyped("score")));
    private static final Set<String> FIELDS = Set.of("hp", "home", "mood");

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '%', textBlock = """
        hp < 20                       # Stats, Stats.hp < 20
        hp<5||!(home.x>=1), !Frozen   # Stats, Stats.hp<5||!(Stats.home.x>=1), !Frozen
        Stats.hp > 1, Other.hp > 1    # Stats, Stats.hp > 1, Other.hp > 1
        hpp > 1, score > 1, a.B > 1   # Stats, Stats.hpp > 1, score > 1, a.B > 1
        mood != hp                    # Stats, Stats.mood != hp
        name ~ "a, hp"                # Stats, name ~ "a, hp"
        Goblin (old) "hp"             # Stats, name ~ "Goblin (old) \\"hp\\""
        """)
    void fieldsGetTheirTypeAndPlainWordsSearchTheNames(String typed, String expr) {
        assertThat(TableFilter.ofPool("Stats", FIELDS, SCHEMA, typed).expr()).isEqualTo(expr);
    }

    @Test
    void aBareValueIsCalledValue() {
        assertThat(TableFilter.ofPool("Odd Name", Set.of(), SCHEMA, "value > 3").expr())
                .isEqualTo("`Odd Name`, `Odd Name` > 3");
    }

    @Test
    void aColumnOfTheQueryLeadsBackToTheTypedText() {
        TableFilter filter = TableFilter.ofPool("Stats", FIELDS, SCHEMA, "hp < 2, mood = X");
        assertThat(filter.typedColumn(filter.expr().indexOf('=') + 1)).isEqualTo(14);
        assertThat(filter.typedColumn(filter.expr().indexOf("Stats.mood") + 1)).isEqualTo(9);
        assertThat(filter.typedColumn(filter.expr().length() + 1)).isEqualTo(17);
    }
}
