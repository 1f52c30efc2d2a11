package dev.espalier.editor.document.project.form;

import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.TypeMapping;
import dev.espalier.editor.panels.viewport.mapping.FieldRoleGuesser;
import dev.espalier.editor.panels.viewport.mapping.MappingTarget;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.ui.widgets.FormGrid;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The settings page that maps the fields of a game's own type to position, rotation and so on. */
final class TypeMappingPage extends VBox {
    private static final int COLUMNS = 3;
    private static final double BOX_WIDTH = 138;

    /** One of a key's possible values, with its label. The empty value leaves the key out. */
    private record Option(String value, String words) {
        @Override
        public String toString() {
            return words;
        }
    }

    private final ProjectSettingsDraft draft;
    private final Schema schema;
    private final FormGrid boxes = new FormGrid();
    private final Label note = Widgets.note("", ProjectSettingsCard.WIDTH);
    private int cell;

    TypeMappingPage(Project project, ProjectSettingsDraft draft, Schema world) {
        super(10);
        this.draft = draft;
        schema = SceneContents.merged(Schema.of(project.types()), world);
        Set<String> names = new LinkedHashSet<>();
        project.settings().mappings().stream().map(TypeMapping::type).forEach(names::add);
        List<@Nullable TypeDef> mapped =
                names.stream().map(name -> ResolvedMappings.find(schema, name)).toList();
        schema.types().stream()
                .filter(type -> type.form() == TypeDef.Form.STRUCT || type.form() == TypeDef.Form.UNTYPED)
                .filter(type -> !TypeNames.isBuiltIn(type.name()) && !mapped.contains(type))
                .map(schema::nameOf)
                .sorted()
                .forEach(names::add);
        if (names.isEmpty()) {
            getChildren()
                    .add(Widgets.note(
                            "Export the game's schema first, or define a component type.", ProjectSettingsCard.WIDTH));
            return;
        }
        StringProperty type = new SimpleStringProperty(names.iterator().next());
        type.subscribe(this::show);
        ComboBox<String> types = SearchableChoiceBox.of("Type to map", () -> List.copyOf(names), type);
        types.setPrefWidth(240);
        HBox head = new HBox(
                10,
                Widgets.wholeLabel("Which field means what in"),
                types,
                Widgets.spacer(),
                Widgets.button("Suggest from names", () -> suggest(type.getValue())));
        head.setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(head, boxes, note);
    }

    private List<MappingTarget> targets(String type) {
        TypeDef found = ResolvedMappings.find(schema, type);
        return found == null ? List.of() : MappingTarget.allIn(schema, found);
    }

    private void suggest(String type) {
        Map<MappedAspect, FieldPath> guesses = FieldRoleGuesser.among(targets(type));
        guesses.forEach((aspect, path) -> {
            if (draft.mapped(type, aspect.key()).get().isBlank()) {
                draft.mapped(type, aspect.key()).set(path.toString());
            }
        });
        if (guesses.isEmpty()) {
            note.setText("No field of " + type + " has a usual name. Choose them above, or give the type an icon.");
        }
    }

    private void show(String type) {
        boxes.getChildren().clear();
        cell = 0;
        field(type, MappedAspect.X, "X");
        field(type, MappedAspect.Y, "Y");
        choice(type, "space", "From", new Option("", "The world"), new Option("parent", "The parent"));
        field(type, MappedAspect.SCALE_X, "Scale x");
        field(type, MappedAspect.SCALE_Y, "Scale y");
        field(type, MappedAspect.ORDER, "Order");
        field(type, MappedAspect.ROTATION, "Rotation");
        choice(
                type,
                "angle",
                "Angle in",
                new Option("", "As declared"),
                new Option("degrees", "Degrees"),
                new Option("radians", "Radians"));
        text(
                type,
                "icon",
                "Icon",
                "Or an image",
                Arrays.stream(Feather.values())
                        .map(icon -> icon.getDescription().replaceFirst("^fth-", ""))
                        .toList());
        field(type, MappedAspect.WIDTH, "Width");
        field(type, MappedAspect.HEIGHT, "Height");
        choice(type, "origin", "Origin", new Option("", "The middle"), new Option("corner", "The corner"));
        field(type, MappedAspect.IMAGE, "Image");
        field(type, MappedAspect.REGION, "Region");
        place(type, "Atlas", Widgets.textField("", "game.atlas", draft.mapped(type, "atlas")));
        field(type, MappedAspect.PATH, "Path");
        field(type, MappedAspect.POLYGON, "Polygon");
        choice(type, "size", "Picture", new Option("", "Fills bounds"), new Option("image", "Own size"));
        TypeDef found = ResolvedMappings.find(schema, type);
        note.setText(
                found == null || found.form() == TypeDef.Form.UNTYPED
                        ? "The fields of " + type + " are not declared here, so type their paths, such as position.x."
                        : "Leave empty what this type lacks: an entity gathers the rest from its other types. Images and atlases are found in the asset folder.");
    }

    private void field(String type, MappedAspect aspect, String caption) {
        text(
                type,
                aspect.key(),
                caption,
                "",
                targets(type).stream()
                        .filter(target -> target.suits(aspect))
                        .map(target -> target.path().toString())
                        .toList());
    }

    private void text(String type, String key, String caption, String prompt, List<String> offers) {
        ComboBox<String> box = new ComboBox<>();
        box.setEditable(true);
        box.setPromptText(prompt);
        box.getItems().setAll(offers);
        box.setValue(draft.mapped(type, key).get());
        box.getEditor().textProperty().bindBidirectional(draft.mapped(type, key));
        place(type, caption, box);
    }

    private void choice(String type, String key, String caption, Option... options) {
        StringProperty stored = draft.mapped(type, key);
        ComboBox<Option> box = new ComboBox<>();
        box.getItems().setAll(options);
        box.setValue(Arrays.stream(options)
                .filter(option -> option.value.equals(stored.get()))
                .findFirst()
                .orElse(options[0]));
        box.valueProperty().addListener((property, before, now) -> stored.set(now.value));
        place(type, caption, box);
    }

    private void place(String type, String caption, Control control) {
        Label label = Widgets.wholeLabel(caption);
        label.setLabelFor(control);
        control.setAccessibleText(caption + " of " + type);
        control.setPrefWidth(BOX_WIDTH);
        boxes.addRow(cell++ / COLUMNS, label, control);
    }
}
