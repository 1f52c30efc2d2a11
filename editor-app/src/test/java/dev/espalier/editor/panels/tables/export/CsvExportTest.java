package dev.espalier.editor.panels.tables.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvExportTest {
    record Stats(int hp, long id, String note, List<Integer> rolls) {}

    record Frozen() {}

    private final World world = new World();
    private final StringWriter out = new StringWriter();

    @Test
    void textStaysTextAndNumbersStayNumbers() throws Exception {
        Entity first = world.create(new Stats(-3, -9007199254740993L, "-1+1", List.of(1)), new Frozen());
        Entity second = world.create(new Stats(4, 0, "say \"hé\",\nthen go", List.of()));
        world.hierarchy().rename(first, "=SUM(A1)");
        try (WorldClient client = FileClient.of(world)) {
            assertThat(CsvExport.write(client, "Stats, ?Frozen", "-Stats.hp", out, (done, total) -> {}))
                    .isEqualTo(2);
        }
        assertThat(out)
                .hasToString("entity,name,Stats.hp,Stats.id,Stats.note,Stats.rolls,Frozen\r\n"
                        + second + ",,4,0,\"say \"\"hé\"\",\nthen go\",[],\r\n"
                        + first + ",'=SUM(A1),-3,-9007199254740993,'-1+1,[1],true\r\n");
    }

    @Test
    void aFieldThatOnlyTheLastPageHasGetsAColumn() throws Exception {
        PoolAccess pool = WorldInternals.inside(world).pool(TypeDef.untyped("Loot"));
        for (int i = 0; i < 5; i++) {
            pool.putRaw(
                    world.create().bits(),
                    JsonValueReader.parse("{\"gold\": " + i + (i == 4 ? ", \"gem\": 1.50}" : "}")));
        }
        List<String> progress = new ArrayList<>();
        try (WorldClient client = FileClient.of(world)) {
            QueryPageReader pages = new QueryPageReader(client, "Loot", "Loot.gold", 2);
            CsvExport.write(pages, "Loot", out, (done, total) -> progress.add(done + "/" + total));
        }
        assertThat(out.toString().lines().map(line -> line.substring(line.indexOf(','))))
                .containsExactly(",name,Loot.gold,Loot.gem", ",,0,", ",,1,", ",,2,", ",,3,", ",,4,1.50");
        assertThat(progress).containsExactly("2/5", "4/5", "5/5");
    }

    @Test
    void noRowIsSkippedWhenEarlierOnesAreDestroyedBetweenPages() throws Exception {
        List<Entity> all = world.createAll(7, i -> List.of(new Frozen()));
        List<String> seen = new ArrayList<>();
        try (WorldClient client = FileClient.of(world)) {
            for (QueryPageReader pages = new QueryPageReader(client, "Frozen", null, 3); pages.hasNext(); ) {
                for (QueryRow row : pages.next()) {
                    seen.add(row.entity());
                    client.call(new WorldPatch(List.of(Edit.destroy(row.entity()))))
                            .join();
                }
            }
        }
        assertThat(seen).isEqualTo(all.stream().map(Entity::toString).toList());
    }

    @Test
    void aRefusalOrAnInterruptionWritesNothing() {
        world.create(new Frozen());
        try (WorldClient client = FileClient.of(world)) {
            assertThatThrownBy(() -> CsvExport.write(client, "Frozn", null, out, (done, total) -> {}))
                    .isInstanceOf(RpcException.class)
                    .hasMessageContaining("did you mean Frozen?");
            assertThatThrownBy(() -> CsvExport.write(
                            client,
                            "Frozen",
                            null,
                            out,
                            (done, total) -> Thread.currentThread().interrupt()))
                    .isInstanceOf(InterruptedException.class);
        }
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void noRowIsMissedWhenSortKeysChangeBetweenPages() throws Exception {
        List<Entity> all = world.createAll(6, i -> List.of(new Stats(i, 0, "", List.of())));
        List<String> seen = new ArrayList<>();
        try (WorldClient client = FileClient.of(world)) {
            for (QueryPageReader pages = new QueryPageReader(client, "Stats", "Stats.hp", 2); pages.hasNext(); ) {
                pages.next().forEach(row -> seen.add(row.entity()));
                client.call(new WorldPatch(
                                List.of(Edit.set(all.get(5).toString(), "Stats", FieldPath.parse("hp"), Value.of(-1)))))
                        .join();
            }
        }
        assertThat(seen).isEqualTo(all.stream().map(Entity::toString).toList());
    }
}
