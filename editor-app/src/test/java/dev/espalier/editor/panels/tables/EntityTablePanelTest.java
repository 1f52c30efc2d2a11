package dev.espalier.editor.panels.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.paging.ListTest;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EntityTablePanelTest extends ListTest {
    @BeforeEach
    void openWorld() {
        open(MonsterWorldFixture.of(4));
    }

    private EntityTablePanel stats() {
        EntityTablePanel panel = showPanel(900, 400, () -> EntityTablePanel.ofPool(session, "Stats"));
        label("1003");
        return panel;
    }

    private Value field(String entity, String name) {
        return read(entity).components().get("Stats").asStruct().get(name);
    }

    private void awaitField(String entity, String name, Value expected) {
        Fx.patiently().untilAsserted(() -> assertThat(field(entity, name)).isEqualTo(expected));
    }

    private static Edit hp(String entity, int hp) {
        return Edit.set(entity, "Stats", FieldPath.parse("hp"), Value.of(hp));
    }

    @Test
    void typingSurvivesPushesAndGoesToTheEntityItBeganOn() {
        stats();
        clickOn(label("hp"));
        doubleClickOn(label("1001"));
        TextField field = editor();
        write("4");
        gameDoes(List.of(hp("/m1", 5000), hp("/m3", 77)));
        label("77");
        write("2");
        Fx.run(() -> assertThat(field.getText()).isEqualTo("42"));
        type(KeyCode.ENTER);

        awaitField("/m1", "hp", Value.of(42));
        assertThat(field("/m0", "hp")).isEqualTo(Value.of(1000));
        awaitSelected("m1");
    }

    @Test
    void aWrongEntryIsExplainedAtTheCellAndChangesNothing() {
        stats();
        doubleClickOn(label("1002"));
        enter("lots");
        label("expected a whole number, found \"lots\"");
        type(KeyCode.ESCAPE);
        assertThat(field("/m2", "hp")).isEqualTo(Value.of(1002));
    }

    @Test
    void theKeyboardEditsEachKindAndRespectsReadOnly() {
        stats();
        clickOn(label("m1")).type(KeyCode.F2);
        enter("Boss");
        label("Boss");
        type(KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.SPACE);
        awaitField("/Boss", "awake", Value.of(true));
        type(KeyCode.RIGHT, KeyCode.ENTER).clickOn(label("ANGRY"));
        awaitField("/Boss", "mood", Value.of("ANGRY"));

        doubleClickOn(label("breed 1"));
        assertThat(notices.toString()).contains("cannot be edited");
        push(KeyCode.SHORTCUT, KeyCode.A);
        awaitSelected("m0", "Boss", "m2", "m3");
    }

    @Test
    void theExportHoldsTheFilteredRowsInTheirOrder() throws IOException {
        EntityTablePanel panel = stats();
        Path file = home.resolve("rows.csv");
        Fx.run(() -> panel.setChooser(suggested -> Optional.of(file)));
        clickOn("#table-filter").write("hp>1001");
        label("2 rows");
        clickOn(label("Name")).clickOn(label("Name"));
        Fx.until(() -> command(panel, "Export Stats as CSV…").enabled().get());
        clickOn("#table-export");

        Fx.patiently().until(() -> Files.exists(file));
        assertThat(Files.readAllLines(file)).map(line -> line.split(",", -1)[1]).containsExactly("name", "m3", "m2");
    }

    @Test
    void anEmptyQueryOffersExamplesAndAWrongOneShowsItsColumn() {
        showPanel(900, 400, () -> EntityTablePanel.ofQuery(session));
        label("has both components");
        clickOn(over(Fx.get(() -> lookup("Stats, !Frozen").<Node>query()), 0));
        label("2 rows");
        write(",,");
        Label place = label("Stats, !Frozen,,\n               ^");
        assertThat(Fx.get(() -> place.getParent().lookup(".query-message")))
                .extracting(message -> ((Label) message).getText())
                .asString()
                .startsWith("Column 16: expected a component type");
    }
}
