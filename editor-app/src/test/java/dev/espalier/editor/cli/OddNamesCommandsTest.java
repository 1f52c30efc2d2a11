package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.testing.OddNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OddNamesCommandsTest {
    @TempDir
    Path folder;

    @Test
    void noNameCommandsTheTerminalAndJsonStillHoldsItExactly() throws IOException {
        Path scene = Files.writeString(folder.resolve("odd.scene.json"), OddNames.scene());
        Path broken = Files.writeString(
                folder.resolve("broken.scene.json"),
                OddNames.scene().replace("{\"$entity\": \"e", "{\"$entity\": \"x"));
        Path schema = Files.writeString(folder.resolve("schema.json"), "{}");
        String all = OddNames.ALL.stream()
                .map(name -> "?" + QueryText.typeName(name))
                .collect(Collectors.joining(", "));

        for (Run run : List.of(
                espalier("query", scene, all).succeeds(),
                espalier("query", scene, all, "--csv").succeeds(),
                espalier("query", scene, all + ", )"),
                espalier("info", scene).succeeds(),
                espalier("validate", broken),
                espalier("diff", scene, broken),
                espalier("fmt", broken),
                espalier("migrate", "--schema", schema, "--dry-run", scene),
                espalier("convert", broken, folder.resolve("odd.pack")).succeeds())) {
            assertThat(run.out() + run.err()).contains("_odd").doesNotContainPattern("[\\p{Cc}&&[^\r\n]]|\r(?!\n)");
        }
        assertThat(espalier("query", scene, "", "--json").json().asList())
                .extracting(row -> row.asStruct().get("name").asText())
                .isEqualTo(OddNames.ofEntities());
    }

    @Test
    void noCellOrHeadingOfCsvIsAFormula() throws IOException {
        Path scene = Files.writeString(folder.resolve("odd.scene.json"), OddNames.scene());

        assertThat(espalier("query", scene, "`=SUM(A1)_odd`", "--csv")
                        .succeeds()
                        .out()
                        .lines())
                .containsExactly(
                        "entity,name,'=SUM(A1)_odd.=SUM(A1)_odd,'=SUM(A1)_odd.text,'=SUM(A1)_odd.next",
                        "0v1,'=SUM(A1)_odd,7,'=SUM(A1)_odd,1v1");
    }
}
