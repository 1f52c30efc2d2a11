package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TileClass;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The typed properties of some tiles or of a shape, over the defaults of their class. */
final class TilePropertyTable {
    /**
     * A property, or a member of one.
     *
     * @param path the positions that lead from the property through its groups
     */
    private record Line(
            String name,
            List<Integer> path,
            String caption,
            @Nullable TilePropertyType type) {}

    final VBox root;

    private final TilesetEditorModel model;
    private final BiConsumer<String, UnaryOperator<List<TileProperty>>> edit;
    private final VBox lines = TilesetWidgets.group();
    private final List<Runnable> updates = new ArrayList<>();
    private final TextField newName;
    private final ObjectProperty<TilePropertyType> newType = new SimpleObjectProperty<>(TilePropertyType.INT);
    private List<TileClass> holders = List.of();

    /** The property that was just added, whose value is typed next. */
    private String added = "";

    /** {@code edit} changes the own properties of each holder, as one step with that label. */
    TilePropertyTable(
            TilesetEditorModel model, String subject, BiConsumer<String, UnaryOperator<List<TileProperty>>> edit) {
        this.model = model;
        this.edit = edit;
        newName = Widgets.stretch(Widgets.textField("New property of the " + subject, "New property"));
        newName.setOnAction(event -> add());
        Button add = TilesetWidgets.small(Feather.PLUS, "Add the property", this::add);
        add.disableProperty().bind(newName.textProperty().map(String::isBlank));
        root = TilesetWidgets.group(
                TilesetWidgets.heading("Properties"),
                lines,
                TilesetWidgets.row(
                        newName,
                        Widgets.choice("Type of the property", newType, it -> it.title, TilePropertyType.values()),
                        add));
    }

    private void add() {
        String name = newName.getText().strip();
        if (valuesOf(name).stream().allMatch(Optional::isPresent)) {
            model.session.announce("There is a property named " + name + " already.");
        } else if (!name.isEmpty()) {
            TileProperty blank = newType.get().blank(name);
            added = name;
            edit.accept("Add the property " + name, own -> find(own, name).isPresent() ? own : with(own, blank));
            newName.setText("");
        }
    }

    private static Optional<TileProperty> find(List<TileProperty> properties, String name) {
        return properties.stream().filter(it -> it.name().equals(name)).findFirst();
    }

    private static List<TileProperty> with(List<TileProperty> properties, TileProperty property) {
        return find(properties, property.name()).isEmpty()
                ? TilesetWidgets.appended(properties, property)
                : properties.stream()
                        .map(it -> it.name().equals(property.name()) ? property : it)
                        .toList();
    }

    private static List<TileProperty> without(List<TileProperty> properties, String name) {
        return properties.stream().filter(it -> !it.name().equals(name)).toList();
    }

    private List<TileProperty> allOf(TileClass holder) {
        return model.data().properties(holder.name(), holder.properties()).all();
    }

    private List<Optional<TileProperty>> valuesOf(String name) {
        return holders.stream().map(holder -> find(allOf(holder), name)).toList();
    }

    /** Takes each holder as its class name and its own properties. */
    void show(List<TileClass> shown) {
        holders = shown.stream().distinct().toList();
        Map<String, TileProperty> byName = new LinkedHashMap<>();
        holders.forEach(holder -> allOf(holder).forEach(it -> byName.putIfAbsent(it.name(), it)));
        List<Line> all = new ArrayList<>();
        byName.values().forEach(it -> list(it.name(), List.of(), it.name(), it, all));
        Widgets.rebuild(lines, all, () -> {
            updates.clear();
            return all.stream().map(this::row).toList();
        });
        Widgets.present(lines, !all.isEmpty());
        updates.forEach(Runnable::run);
    }

    private static void list(String name, List<Integer> path, String caption, TileProperty property, List<Line> into) {
        into.add(new Line(name, path, caption, TilePropertyType.of(property)));
        if (property instanceof TileProperty.OfGroup group) {
            for (int i = 0; i < group.value().size(); i++) {
                TileProperty member = group.value().get(i);
                String own = member.name().isEmpty() ? Integer.toString(i) : member.name();
                list(name, TilesetWidgets.appended(path, i), own, member, into);
            }
        }
    }

    private static Optional<TileProperty> at(TileProperty property, List<Integer> path) {
        return path.isEmpty()
                ? Optional.of(property)
                : property instanceof TileProperty.OfGroup group
                                && path.get(0) < group.value().size()
                        ? at(group.value().get(path.get(0)), path.subList(1, path.size()))
                        : Optional.empty();
    }

    private static TileProperty replaced(
            TileProperty property, List<Integer> path, UnaryOperator<TileProperty> change) {
        return path.isEmpty()
                ? change.apply(property)
                : property instanceof TileProperty.OfGroup group
                        ? new TileProperty.OfGroup(
                                group.name(),
                                TilesetWidgets.changed(
                                        group.value(),
                                        path.get(0),
                                        it -> replaced(it, path.subList(1, path.size()), change)))
                        : property;
    }

    private List<String> textsOf(Line line) {
        return valuesOf(line.name).stream()
                .map(value -> value.flatMap(it -> at(it, line.path))
                        .map(TilePropertyType::text)
                        .orElse("\0absent"))
                .toList();
    }

    private void set(Line line, TilePropertyType type, String text) {
        TileProperty shown = valuesOf(line.name).stream()
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(null);
        if (shown != null) {
            edit.accept(
                    "Set the property " + line.name,
                    own -> with(
                            own,
                            replaced(
                                    find(own, line.name).orElse(shown), line.path, it -> type.parse(it.name(), text))));
        }
    }

    private Node row(Line line) {
        Label caption = Widgets.label(line.caption, "tileset-caption", "row-detail");
        caption.setPadding(new Insets(0, 0, 0, 10.0 * line.path.size()));
        caption.setTooltip(new Tooltip(line.caption + (line.type == null ? "" : ": " + line.type.title)));
        Node editor = editor(line);
        if (line.name.equals(added)) {
            added = "";
            Platform.runLater(editor::requestFocus);
        }
        HBox row = TilesetWidgets.row(caption, editor);
        if (line.path.isEmpty()) {
            Button share = TilesetWidgets.small(
                    Feather.ARROW_UP, "Make " + line.name + " a default of the class", () -> share(line.name));
            Button remove = TilesetWidgets.small(Feather.X, "Remove " + line.name, () -> remove(line.name));
            row.getChildren().addAll(share, remove);
            updates.add(() -> {
                boolean own = isOwn(line.name);
                caption.pseudoClassStateChanged(PseudoClass.getPseudoClass("own"), own);
                share.setVisible(own && !sharedClass().isEmpty());
                remove.setVisible(own || !sharedClass().isEmpty());
                remove.getTooltip().setText("Remove " + line.name + (own ? "" : " from the class " + sharedClass()));
            });
        }
        return row;
    }

    private Node editor(Line line) {
        TilePropertyType type = line.type;
        if (type == null) {
            Label label = Widgets.stretch(Widgets.label("", "muted"));
            updates.add(() -> label.setText(
                    textsOf(line).stream().distinct().count() > 1
                            ? "Mixed"
                            : textsOf(line).get(0)));
            return label;
        }
        if (type == TilePropertyType.BOOLEAN) {
            CheckBox box = Widgets.named(TilesetWidgets.check("", on -> set(line, type, on.toString())), line.caption);
            updates.add(() -> {
                box.setSelected(textsOf(line).stream().allMatch("true"::equals));
                box.setIndeterminate(textsOf(line).stream().distinct().count() > 1);
            });
            return Widgets.stretch(box);
        }
        TilesetField field = new TilesetField(line.caption, text -> set(line, type, text));
        updates.add(() -> field.show(textsOf(line)));
        return field;
    }

    private boolean isOwn(String name) {
        return holders.stream().anyMatch(it -> find(it.properties(), name).isPresent());
    }

    /** The class that all holders have, or the empty text. */
    private String sharedClass() {
        return holders.stream().map(TileClass::name).distinct().count() == 1
                ? holders.get(0).name()
                : "";
    }

    private void share(String name) {
        String className = sharedClass();
        holders.stream()
                .flatMap(it -> find(it.properties(), name).stream())
                .findFirst()
                .ifPresent(property -> model.together("Make " + name + " a default of " + className, () -> {
                    model.editDetails("", draft -> draft.changeClass(className, defaults -> with(defaults, property)));
                    edit.accept("", own -> own.contains(property) ? without(own, name) : own);
                }));
    }

    private void remove(String name) {
        if (isOwn(name)) {
            edit.accept("Remove the property " + name, own -> without(own, name));
        } else {
            String className = sharedClass();
            model.editDetails(
                    "Remove " + name + " from " + className,
                    draft -> draft.changeClass(className, defaults -> without(defaults, name)));
        }
    }
}
