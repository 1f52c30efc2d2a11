package dev.espalier.editor.document.project.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.editor.document.project.JsonFiles;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.reflect.schema.TypeDef;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectFormsTest {
    @TempDir
    Path folder;

    private Project project(String text) throws IOException {
        return ProjectFiles.read(Files.writeString(folder.resolve("espalier.json"), text.replace('\'', '"')));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aProjectAsPeopleSaveItIsFoundFromAFolderBelow(String encoding) throws IOException {
        String text =
                "\uFEFF{\r\n// art\r\n\"yAxis\": \"up\", \"assets\": \"données\\\\art\", \"run\": {\"default\": \"a\", \"windows\": \"b\",},}";
        Path file = Files.writeString(folder.resolve("espalier.json"), text, Charset.forName(encoding));
        Project project = ProjectFiles.around(folder.resolve("levels/one")).orElseThrow();
        assertThat(project.faults()).isEmpty();
        assertThat(project.settings().assets()).isEqualTo("données/art");
        assertThat(project.settings().yUp()).isTrue();
        assertThat(project.settings().run(Os.WINDOWS)).isEqualTo("b");
        ProjectFiles.update(file, it -> it.withRun(Os.DEFAULT, "c"));
        assertThat(Files.readString(file)).contains("  // art\n  \"yAxis\"", "\"c\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'yAxis': 'north'} | yAxis",
                "{'pixelsPerUnit': 0} | above 0",
                "{'version': 2} | later Espalier",
                "{'run': ['a']} | run",
                "{'mapping': {'Body': {'x': 'a..b'}}} | mapping.Body.x",
                "{'run': | line 1"
            })
    void aBrokenProjectSaysWhereAndIsNeverReplaced(String text, String cause) throws IOException {
        Project project = project(text);
        assertThat(project.faults()).singleElement().asString().contains(cause);
        assertThatThrownBy(() -> ProjectFiles.update(project.file(), it -> it.withRun(Os.DEFAULT, "x")))
                .hasMessageContaining(cause);
    }

    @Test
    void theSettingsFormWritesOnlyWhatChangedAndKeepsUnknownKeys() throws IOException {
        ProjectSettingsDraft draft = new ProjectSettingsDraft(
                project("{'run': 'a', 'mapping': {'Body': {'later': 1}}}").settings());
        draft.command(Os.WINDOWS).set("b");
        draft.mapped("Body", "x").set("pos.x");
        Path file = project("{'run': 'a', 'team': [1], 'assets': 'art', 'mapping': {'Body': {'later': 1}}}")
                .file();
        ProjectFiles.update(file, draft::applyTo);

        assertThat(JsonFiles.read(file).toString().replace('"', '\''))
                .isEqualTo(
                        "{'run': {'default': 'a', 'windows': 'b'}, 'team': [1], 'assets': 'art', 'mapping': {'Body': {'later': 1, 'x': 'pos.x'}}}");
        assertThat(ProjectFiles.read(file).settings().mappings().get(0).path(MappedAspect.X))
                .hasToString("pos.x");
    }

    @Test
    void aDesignersSpatialFieldsAreReadBackAsChosenAndLoseTheirMarksWithTheirKind() throws IOException {
        Project project = project("{}");
        for (FieldDraft.FieldType chosen : FieldDraft.FieldType.offered(List.of())) {
            TypeDraft draft = TypeDraft.fresh(false);
            draft.name.set("Guard");
            draft.fields.add(new FieldDraft());
            draft.fields.get(0).name.set("it");
            draft.fields.get(0).holds.set(chosen);
            TypeDef type = typeOf(draft, project);
            TypeDraft again = TypeDraft.of(type);

            assertThat(again.fields.get(0).holds.get()).isEqualTo(chosen);
            assertThat(again.fields.get(0).many.get()).isFalse();
            assertThat(type.fields().get(0).spatialForm() != null)
                    .isEqualTo(chosen.label().matches("(Point|Path|Area|Radius).*"));
            assertThat(type.fields().get(0).isRelative())
                    .isEqualTo(chosen.label().endsWith("from the entity"));
            again.fields.get(0).holds.set(FieldDraft.FieldType.ENTITY);
            assertThat(typeOf(again, project).fields().get(0).spatialForm()).isNull();
        }
    }

    @Test
    void aTypeIsCheckedWrittenAndRemembersAFieldsOldName() throws IOException {
        Project project = project("{}");
        TypeDraft draft = TypeDraft.fresh(false);
        FieldDraft damage = new FieldDraft();
        draft.fields.add(damage);
        damage.name.set("damage");
        damage.max.set("9");
        for (String[] wrong : new String[][] {
            {"../Trap", "1", "needs a name"},
            {"Sprite", "1", "already"},
            {"Trap", "1.5", "does not fit"},
            {"Trap", "10", "range"}
        }) {
            draft.name.set(wrong[0]);
            damage.initial.set(wrong[1]);
            assertThatThrownBy(() -> typeOf(draft, project)).hasMessageContaining(wrong[2]);
        }
        damage.initial.set("3");
        ProjectFiles.writeType(project, typeOf(draft, project));

        Project later = ProjectFiles.read(project.file());
        TypeDraft again = TypeDraft.of(later.ownTypes().get(folder.resolve("types/Trap.type.json")));
        assertThat(again.isEdited()).isFalse();
        again.fields.get(0).name.set("harm");
        assertThat(typeOf(again, later).toValue().get("fields").toString().replace('"', '\''))
                .isEqualTo("[{'name': 'harm', 'kind': 'int', 'default': 3, 'max': 9, 'formerNames': ['damage']}]");
    }

    private static TypeDef typeOf(TypeDraft draft, Project project) {
        return draft.toType(project, ArchiveFiles.newWorld().schema());
    }
}
