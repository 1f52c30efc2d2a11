package dev.espalier.editor.panels.tables.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.testing.Released;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedQueriesTest {
    @Test
    void savedAndRecentQueriesAreKept(@TempDir Path home) throws IOException {
        SavedQueries book = SavedQueries.update(Released.home(home).resolve("queries.json"), UnaryOperator.identity());

        assertThat(book.saved()).containsExactly("Trap.damage > 5");
        assertThat(book.recent()).containsExactly("name ~ \"Höhle\"", "Trap.damage > 5");
    }
}
