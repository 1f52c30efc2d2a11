package dev.espalier.editor.panels.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.paging.ListTest;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PoolsPanelTest extends ListTest {
    private final List<String> opened = new CopyOnWriteArrayList<>();
    private TableView<?> table;

    @BeforeEach
    void showPools() {
        open(MonsterWorldFixture.of(4));
        PoolsPanel panel = showPanel(300, 400, () -> new PoolsPanel(session, opened::add));
        table = Fx.get(() -> (TableView<?>) panel.node().lookup(".table-view"));
        awaitOrder("Frozen", "Mood", "Stats");
    }

    private void awaitOrder(String... names) {
        Fx.eventually(
                () -> assertThat(table.getItems()).extracting("value.name").containsExactly((Object[]) names));
    }

    @Test
    void theHeaderFollowsTheColumnsWhenAScrollBarAppears() {
        double before = Fx.get(() -> table.getColumns().get(0).getWidth());
        Fx.run(() -> table.setMaxHeight(70));
        Fx.eventually(() -> {
            double width = table.getColumns().get(0).getWidth();
            assertThat(width).isLessThan(before);
            assertThat(table.getColumns()
                            .get(0)
                            .getStyleableNode()
                            .getLayoutBounds()
                            .getWidth())
                    .isCloseTo(width, within(1.0));
        });
    }

    @Test
    void theNamesTakeTheRoomOfAStorageThatIsOnlyObjects() {
        clickOn("#pools-filter").write("sta");
        awaitOrder("Stats");
        Fx.eventually(() -> {
            assertThat(table.getVisibleLeafColumns()).extracting("text").containsExactly("Pool", "Size", "Memory");
            assertThat(table.getColumns().get(0).getWidth()).isGreaterThan(150);
        });
        eraseText(3);
        Fx.eventually(() ->
                assertThat(table.getVisibleLeafColumns()).extracting("text").contains("Storage"));
    }

    @Test
    void aPoolOpensByDoubleClickEnterOrTheButton() {
        doubleClickOn("Frozen").type(KeyCode.DOWN, KeyCode.ENTER, KeyCode.DOWN).clickOn("#pools-open");
        assertThat(opened).containsExactly("Frozen", "Mood", "Stats");
    }

    @Test
    void theOrderFollowsLiveSizesAndTheSelectionStaysOnItsPool() {
        clickOn("Size").clickOn("Mood");
        awaitOrder("Mood", "Frozen", "Stats");
        gameDoes(List.of(Edit.put("/m1", "Mood", Value.of("CALM")), Edit.put("/m2", "Mood", Value.of("CALM"))));
        awaitOrder("Frozen", "Mood", "Stats");
        type(KeyCode.ENTER);
        assertThat(opened).containsExactly("Mood");

        clickOn("#pools-filter").write("sta");
        awaitOrder("Stats");
    }
}
