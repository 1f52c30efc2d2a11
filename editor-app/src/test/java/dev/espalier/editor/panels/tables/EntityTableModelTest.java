package dev.espalier.editor.panels.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.paging.ListTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EntityTableModelTest extends ListTest {
    private EntityTableModel model;

    private void table(String pool, String typed) {
        model = Fx.get(() -> new EntityTableModel(session, pool));
        afterwards(model::close);
        Fx.run(() -> {
            model.setFilter(typed);
            model.setShown(true);
        });
    }

    private void awaitTitles(String... titles) {
        Fx.until(model::isFresh);
        Fx.eventually(() ->
                assertThat(model.columns()).extracting(EntityTableColumn::title).containsExactly(titles));
    }

    private void awaitRow(int index, String name) {
        Fx.until(() -> model.isFresh()
                && model.row(index) != null
                && name.equals(model.row(index).name()));
    }

    @Test
    void smallStructsAreFlattenedAndHiddenFieldsHidden() {
        open(MonsterWorldFixture.of(3));
        table("Stats", "");
        awaitTitles("Entity", "Name", "hp", "awake", "mood", "home.x", "home.y", "breed");
        table("Frozen", "");
        awaitTitles("Entity", "Name");
        table("Mood", "value == ANGRY");
        awaitTitles("Entity", "Name", "value");
        table(null, "Mood, ?Frozen");
        awaitTitles("Entity", "Name", "Mood", "Frozen");
    }

    @Test
    void aComponentThatEveryRowLacksHasNoColumns() {
        open(MonsterWorldFixture.of(3));
        table(null, "Frozen, !Mood");
        awaitTitles("Entity", "Name", "Frozen");
    }

    @Test
    void anUntypedPoolHasTheColumnsOfItsRowsAndCanBeFilteredAndEdited() {
        open(MonsterWorldFixture.of(0));
        String scene = """
            {"format": "espalier.scene", "version": 1, "entities": [
              {"id": "a", "name": "a", "components": {"Loot": {"gold": 5}}},
              {"id": "b", "name": "b", "components": {"Loot": {"gold": 50, "odd key": "x"}}}]}\
            """;
        client.call(new WorldGraft(scene.getBytes(StandardCharsets.UTF_8), null, null, false, false))
                .join();
        table("Loot", "");
        awaitTitles("Entity", "Name", "gold", "[\"odd key\"]");

        Fx.await(() ->
                new TableCellText(session).enter(model.row(0), model.columns().get(3), "y"));
        assertThat(read("/a").components().get("Loot")).hasToString("{\"gold\": 5, \"odd key\": \"y\"}");
        Fx.run(() -> model.cycleSort(model.columns().get(3)));
        awaitRow(0, "b");
        Fx.run(() -> model.setFilter("gold < 10"));
        awaitRow(0, "a");
    }

    @Test
    void aLargePoolIsSortedByTheWorldAndOnlyItsVisibleRowsAreFetched() {
        open(MonsterWorldFixture.of(20_000));
        table("Stats", "");
        awaitRow(0, "m0");
        Fx.run(() -> {
            model.cycleSort(model.columns().get(2));
            model.cycleSort(model.columns().get(2));
        });
        awaitRow(0, "m19999");
        Fx.run(() -> model.scroll().moveTo(15_000));
        awaitRow(15_000, "m4999");

        assertThat(client.rowsRequested()).isLessThan(400);
        assertThat(client.pagesWatched()).isOne();
        Fx.run(() -> model.setShown(false));
        assertThat(client.pagesWatched()).isZero();
    }

    @Test
    void aWrongFilterPointsAtItsPlaceAndKeepsTheRows() {
        open(MonsterWorldFixture.of(3));
        table("Stats", "");
        awaitRow(2, "m2");
        Fx.run(() -> model.setFilter("hp > 1, mood = CALM"));
        Fx.eventually(() -> {
            assertThat(model.problem())
                    .isEqualTo(new EntityTableModel.Problem("write == to compare", "hp > 1, mood = CALM", 14));
            assertThat(model.size()).isEqualTo(3);
        });
    }

    @Test
    void aSortEndsWhenItsColumnLeavesTheQuery() {
        open(MonsterWorldFixture.of(3));
        table(null, "Mood");
        awaitTitles("Entity", "Name", "Mood");
        Fx.run(() -> {
            model.cycleSort(model.columns().get(2));
            model.setFilter("Mood, Frozen");
            assertThat(model.sort()).isEqualTo("Mood");
            model.setFilter("Frozen");
            assertThat(model.sort()).isNull();
        });
    }

    @Test
    void aRowBeingEditedKeepsItsPlace() {
        open(MonsterWorldFixture.of(3));
        table("Stats", "");
        awaitRow(1, "m1");
        Fx.run(() -> model.hold(1));
        gameDoes(List.of(Edit.destroy("/m0")));
        awaitRow(0, "m2");
        awaitRow(1, "m1");
        Fx.run(model::release);
        awaitRow(0, "m1");
    }

    @Test
    void everyExampleRuns() {
        open(MonsterWorldFixture.of(3));
        Fx.until(() -> session.schema().getValue().find("Stats") != null);
        List<ExampleQueries.Example> examples = ExampleQueries.of(
                Fx.get(session.schema()::getValue),
                client.call(new WorldPools()).join());
        assertThat(examples)
                .hasSize(5)
                .allSatisfy(example -> assertThat(client.call(new WorldQuery(example.expr(), 0, 1, null))
                                .join())
                        .isNotNull());
    }

    @Test
    void aFailedExportLeavesTheOldFileWhole() throws IOException {
        open(MonsterWorldFixture.of(3));
        Path folder = Files.createDirectory(home.resolve("out"));
        Path file = Files.writeString(folder.resolve("stats.csv"), "old");
        CompletableFuture<Integer> export = Fx.get(() -> CsvFileExport.export(session, "Nonesuch", null, file));
        Fx.until(export::isCompletedExceptionally);

        assertThat(file).hasContent("old");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
    }
}
