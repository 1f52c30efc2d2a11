package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.BlankValues;
import dev.espalier.editor.panels.fields.ClassOptions;
import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldChoices;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.panels.fields.view.SearchPopup.Found;
import dev.espalier.editor.panels.fields.view.SearchPopup.Option;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;

/** The popup lists that open from a field. */
final class FieldPickers {
    private static final int MAX_MENU = 12;

    private FieldPickers() {}

    static void choice(FieldModel field, Node anchor) {
        String current = FieldChoices.isMixed(field) ? null : FieldChoices.current(field);
        list(field, anchor, FieldChoices.of(field), current, choice -> FieldChoices.choose(field, choice));
    }

    static void classOf(FieldModel field, Node anchor) {
        list(
                field,
                anchor,
                FieldChoices.classes(field),
                FieldChoices.currentClass(field),
                title -> FieldChoices.chooseClass(field, title));
    }

    private static void list(
            FieldModel field, Node anchor, List<String> choices, @Nullable String current, Consumer<String> picked) {
        if (choices.isEmpty() || choices.size() > MAX_MENU) {
            new SearchPopup(field.name(), "Search", text -> found(matching(choices, text, picked), "")).open(anchor);
            return;
        }
        ContextMenu menu = new ContextMenu();
        for (String choice : choices) {
            CheckMenuItem item = new CheckMenuItem(choice);
            item.setMnemonicParsing(false);
            item.setSelected(choice.equals(current));
            item.setOnAction(event -> picked.accept(choice));
            menu.getItems().add(item);
        }
        menu.show(anchor, Side.BOTTOM, 0, 0);
    }

    private static List<Option> matching(List<String> choices, String text, Consumer<String> picked) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        return choices.stream()
                .filter(choice -> choice.toLowerCase(Locale.ROOT).contains(wanted))
                .map(choice -> new Option(choice, "", () -> picked.accept(choice)))
                .toList();
    }

    static void entity(FieldModel field, Node anchor, Consumer<Value> picked) {
        new SearchPopup(
                        field.name(),
                        "Name, handle or /path",
                        text -> field.host()
                                .search(text)
                                .thenApply(matches -> new Found(
                                        matches.first().stream()
                                                .map(match -> new Option(
                                                        match.name() == null ? "Unnamed" : match.name(),
                                                        match.entity(),
                                                        () -> picked.accept(new Value.Ref(match.entity()))))
                                                .toList(),
                                        matches.total() > matches.first().size()
                                                ? String.format(
                                                        Locale.ROOT,
                                                        "First %d of %,d. Type to narrow them.",
                                                        matches.first().size(),
                                                        matches.total())
                                                : "")))
                .open(anchor);
    }

    /** Adds to a collection, asking first for whatever has no sensible blank. */
    static void addition(FieldModel field, Node anchor) {
        Kind member = field.host().schema().bare(CollectionEdits.memberKind(field));
        List<ClassOptions.Option> classes = CollectionEdits.classesToAdd(field);
        if (field.shape().editor() == Editor.TREE) {
            new SearchPopup(
                            field.name() + " new field",
                            "Name of the new field",
                            text -> newField(field, anchor, text.strip()))
                    .open(anchor);
        } else if (member == Kind.Scalar.ENTITY) {
            entity(field, anchor, picked -> CollectionEdits.add(field, picked));
        } else if (member == Kind.Scalar.ANY && field.children().count() == 0) {
            untyped(field, anchor, picked -> CollectionEdits.add(field, picked));
        } else if (classes.size() > 1) {
            List<String> titles =
                    classes.stream().map(ClassOptions.Option::title).toList();
            list(
                    field,
                    anchor,
                    titles,
                    null,
                    title -> CollectionEdits.add(
                            field,
                            null,
                            classes.get(titles.indexOf(title)).blank().get()));
        } else {
            CollectionEdits.add(field, null);
        }
    }

    private static CompletableFuture<Found> newField(FieldModel object, Node anchor, String name) {
        if (name.isEmpty()) {
            return found(List.of(), "Type a name, then pick what it holds.");
        }
        List<Option> options = new ArrayList<>();
        for (BlankValues.Untyped sort : BlankValues.UNTYPED) {
            options.add(new Option(sort.title(), "", () -> CollectionEdits.addField(object, name, sort.value())));
        }
        options.add(new Option(
                "Entity", "", () -> entity(object, anchor, picked -> CollectionEdits.addField(object, name, picked))));
        return found(options, "");
    }

    static void untyped(FieldModel field, Node anchor, Consumer<Value> picked) {
        ContextMenu menu = new ContextMenu();
        menu.getItems().addAll(untypedItems(field, anchor, picked));
        menu.show(anchor, Side.BOTTOM, 0, 0);
    }

    static List<MenuItem> untypedItems(FieldModel field, Node anchor, Consumer<Value> picked) {
        List<MenuItem> items = new ArrayList<>();
        BlankValues.UNTYPED.forEach(
                sort -> items.add(Widgets.item(sort.title(), true, () -> picked.accept(sort.value()))));
        items.add(Widgets.item("Entity…", true, () -> entity(field, anchor, picked)));
        return items;
    }

    private static CompletableFuture<Found> found(List<Option> options, String note) {
        return CompletableFuture.completedFuture(new Found(options, note));
    }
}
