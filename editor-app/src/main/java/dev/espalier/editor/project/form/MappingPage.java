package dev.espalier.editor.project.form;

import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.editor.commands.Cards;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.TypeMapping;
import dev.espalier.editor.project.TypeMapping.Role;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Says which fields of a game's own type are its position, rotation and so on. */
final class MappingPage extends VBox {
    private static final int DEEPEST = 3;

    private final SettingsDraft draft;
    private final Schema schema;
    private final GridPane roles = Forms.grid();

    MappingPage(Project project, SettingsDraft draft, Schema world) {
        super(10);
        this.draft = draft;
        schema = Contents.merged(Schema.of(project.types()), world);
        Set<String> names = new LinkedHashSet<>();
        project.settings().mappings().stream().map(TypeMapping::type).forEach(names::add);
        List<@Nullable TypeDef> mapped = names.stream().map(schema::find).toList();
        schema.types().stream()
                .filter(type -> type.form() == TypeDef.Form.STRUCT
                        && !type.name().startsWith("dev.espalier.ecs.")
                        && !mapped.contains(type))
                .map(schema::nameOf)
                .sorted()
                .forEach(names::add);
        if (names.isEmpty()) {
            getChildren()
                    .add(Cards.note("Export the game's schema first, or define a component type.", SettingsCard.WIDTH));
            return;
        }
        ComboBox<String> type = new ComboBox<>();
        type.getItems().setAll(names);
        type.setAccessibleText("Type to map");
        type.getSelectionModel().selectFirst();
        type.valueProperty().subscribe(this::show);
        GridPane head = Forms.grid();
        Forms.row(head, "Which field means what in", type);
        getChildren().addAll(head, roles);
    }

    private void show(String type) {
        roles.getChildren().clear();
        int cell = 0;
        for (Role role : Role.values()) {
            List<String> paths = new ArrayList<>();
            collect(schema.find(type), FieldPath.root(), role == Role.IMAGE || role == Role.REGION, paths);
            String words = role.name().charAt(0)
                    + role.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
            add(cell++, type, role.key(), words, paths);
        }
        add(
                cell,
                type,
                "icon",
                "Icon",
                Arrays.stream(Feather.values())
                        .map(icon -> icon.getDescription().replaceFirst("^fth-", ""))
                        .toList());
    }

    private void add(int cell, String type, String key, String caption, List<String> offers) {
        ComboBox<String> box = new ComboBox<>();
        box.setEditable(true);
        box.getItems().setAll(offers);
        box.setAccessibleText(caption + " of " + type);
        box.setPrefWidth(140);
        box.setValue(draft.mapped(type, key).get());
        box.getEditor().textProperty().bindBidirectional(draft.mapped(type, key));
        roles.add(Widgets.wholeLabel(caption), cell % 3 * 2, cell / 3);
        roles.add(box, cell % 3 * 2 + 1, cell / 3);
    }

    private void collect(@Nullable TypeDef type, FieldPath at, boolean text, List<String> paths) {
        if (type == null || at.steps().size() == DEEPEST) {
            return;
        }
        type.fields().forEach(field -> {
            FieldPath path = at.key(field.name());
            if (field.kind() instanceof Kind.Named named) {
                collect(schema.find(named.type()), path, text, paths);
            } else if (text
                    ? field.kind() == Kind.Scalar.STRING
                    : new FieldDraft.Holds("", field.kind(), "").isNumber()) {
                paths.add(path.toString());
            }
        });
    }
}
