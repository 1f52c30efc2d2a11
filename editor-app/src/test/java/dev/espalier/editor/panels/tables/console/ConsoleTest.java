package dev.espalier.editor.panels.tables.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.PatchAllResult;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.editor.panels.tables.console.QueryCompletions.Choice;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.paging.ListTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ConsoleTest extends ListTest {
    enum Mood {
        CALM,
        ANGRY
    }

    record Item(String title, boolean cursed) {}

    record Health(int hp, Mood mood, List<Item> items) {}

    record Frozen() {}

    private static World world() {
        World world = new World();
        world.registry().type(Frozen.class);
        Entity parent = world.create(new Health(1, Mood.CALM, List.of()));
        world.hierarchy().adopt(parent, world.create(new Health(2, Mood.CALM, List.of())));
        world.create(new Health(50, Mood.CALM, List.of()));
        world.create();
        return world;
    }

    private static List<String> offered(String typed) {
        return QueryCompletions.after(typed, world().schema(), List.of(new Choice("name", ""))).choices().stream()
                .map(Choice::text)
                .toList();
    }

    private int count(String expr) {
        return client.call(new WorldQuery(expr, 0, 1, null)).join().total();
    }

    private Node named(String name) {
        return Fx.present(() ->
                lookup((Node node) -> name.equals(node.getAccessibleText())).tryQuery());
    }

    @Test
    void completionFollowsTheSchema() {
        assertThat(offered("Frozen, !hea")).containsExactly("Health");
        assertThat(offered("Health.")).containsExactly("hp", "mood", "items");
        assertThat(offered("Health.items[*].c")).containsExactly("cursed");
        assertThat(offered("Health.items[0].cursed == ")).containsExactly("true", "false");
        assertThat(offered("Health.mood != a")).containsExactly("ANGRY", "CALM");
        assertThat(QueryCompletions.after("f", world().schema(), List.of(new Choice("far", "")))
                        .choices())
                .extracting(Choice::text)
                .startsWith("far", "Frozen");
        assertThat(offered("na")).containsExactly("name");
        assertThat(offered("name ~ \"hea")).isEmpty();
        assertThat(offered("Health.hp < 2.")).isEmpty();
    }

    @Test
    void aCompletedQueryIsHighlightedEditedAsOneStepAndRemembered() {
        open(world());
        showPanel(900, 400, () -> new ConsolePanel(session));
        TextField box = (TextField) named("Query");
        clickOn(box)
                .write("hea")
                .type(KeyCode.TAB)
                .write(".h")
                .type(KeyCode.ENTER)
                .write(" < 100")
                .type(KeyCode.BACK_SPACE);
        label("2 rows");
        Fx.eventually(() -> assertThat(box.getText()).isEqualTo("Health.hp < 10"));
        Fx.until(() -> session.selection().highlight().get().entities().length == 2);

        clickOn(named("Save this query"));
        clickOn(named("Edit for all matches")).write("Health.mood = ANGRY").type(KeyCode.ENTER);
        Fx.patiently().until(() -> count("Health.mood == ANGRY") == 2);
        Fx.until(() -> session.history().state().getValue().steps().size() == 1);
        assertThat(Fx.get(((TextField) named("Edit for all matches"))::isUndoable))
                .as("the box would keep the undo key to itself")
                .isFalse();
        Fx.run(() -> session.history().undo());
        Fx.patiently().until(() -> count("Health.mood == ANGRY") == 0);

        Fx.patiently()
                .until(() -> SavedQueries.update(home.resolve("queries.json"), UnaryOperator.identity())
                        .saved()
                        .equals(List.of("Health.hp < 10")));
        clickOn(box).type(KeyCode.ESCAPE);
        Fx.until(() -> session.selection().highlight().get().entities().length == 0);
        type(KeyCode.UP);
        label("2 rows");
    }

    @Test
    void anEditSkipsTheMatchesThatItCannotConcernAndABadOneChangesNothing() {
        World world = world();
        var schema = world.schema();
        open(world);
        assertThat(client.call(BulkEdit.parse("Health.hp = 7", schema).on("name == null"))
                        .join()
                        .matches())
                .isEqualTo(3);
        assertThat(client.call(BulkEdit.parse("add Frozen", schema).on("!Health"))
                        .join()
                        .matches())
                .isEqualTo(1);
        assertThat(client.call(BulkEdit.parse("remove Frozen", schema).on("Health || Frozen"))
                        .join()
                        .matches())
                .isEqualTo(1);
        assertThatThrownBy(() -> BulkEdit.parse("Health.hp = lots", schema)).hasMessageContaining("number");
        assertThatThrownBy(() -> client.call(
                                BulkEdit.parse("Health.mana = 1", schema).on("Health"))
                        .join())
                .hasMessageContaining("mana");

        PatchAllResult deleted =
                client.call(BulkEdit.parse("delete", schema).on("Health")).join();
        assertThat(count("")).isEqualTo(1);
        gameDoes(deleted.undo());
        assertThat(count("Health.hp == 7")).isEqualTo(3);
    }

    @Test
    void aBookThatCannotBeReadIsLeftAlone() throws IOException {
        Path file = Files.writeString(home.resolve("queries.json"), "{\"saved\": [\"Health\"");
        assertThatThrownBy(() -> SavedQueries.update(file, book -> book.used("Frozen")))
                .hasMessageContaining("queries.json");
        assertThat(file).hasContent("{\"saved\": [\"Health\"");
    }
}
