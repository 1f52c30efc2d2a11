package dev.espalier.editor.panels.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.testing.OddNames;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pieces from which the editor builds its queries find the odd name itself, and nothing else. */
class OddNamesQueriesTest {
    private final WorldClient client = FileClient.of(world());

    private static World world() {
        return ArchiveFiles.open(OddNames.scene().getBytes(StandardCharsets.UTF_8), null, "odd")
                .world();
    }

    @AfterEach
    void close() {
        client.close();
    }

    private List<String> found(String expr, String sort) {
        return client.call(new WorldQuery(expr, 0, 99, sort)).join().rows().stream()
                .map(QueryRow::name)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("dev.espalier.editor.testing.OddNames#ofEntities")
    void aSearchForAName(String name) {
        assertThat(found("name ~ " + QueryText.quote(name), null)).containsExactly(name);
    }

    static List<String> types() {
        return OddNames.ALL;
    }

    @ParameterizedTest
    @MethodSource("types")
    void aTableItsSortAndABreakpointOnAField(String name) {
        Schema schema = client.call(new RegistrySchema()).join();
        FieldPath field = FieldPath.root().key(name);
        String column = ValueTrees.place(QueryText.typeName(name), field);
        String typed = "text == " + QueryText.quote(name);

        assertThat(found(TableFilter.ofPool(name, Set.of("text"), schema, "").expr(), "-" + column))
                .containsExactly(name);
        assertThat(found(TableFilter.ofPool(name, Set.of("text"), schema, typed).expr(), null))
                .containsExactly(name);
        assertThat(found(column + " == 7", null)).containsExactly(name);
        assertThat(found(FieldLocation.format(name, false, field) + " == 7", null))
                .containsExactly(name);
        assertThatCode(() -> BreakpointTrigger.parse(
                        WorldInternals.inside(world()),
                        "changed(" + FieldLocation.format(name, false, field) + "), entity == 0v1"))
                .doesNotThrowAnyException();
    }
}
