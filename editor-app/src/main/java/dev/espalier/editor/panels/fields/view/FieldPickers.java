package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.document.session.LevelLinkHost.Candidate;
import dev.espalier.editor.panels.fields.BlankValues;
import dev.espalier.editor.panels.fields.ClassOptions;
import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldHost;
import dev.espalier.editor.panels.fields.FieldLinks;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.panels.fields.view.SearchPopup.Found;
import dev.espalier.editor.panels.fields.view.SearchPopup.Option;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;

/** The popup lists that open from a field. */
final class FieldPickers {

    private static final int MAX_FROM_OTHER_LEVELS = 200;

    private FieldPickers() {}

    static void entity(FieldModel field, Node anchor, Consumer<Value> picked) {
        FieldLinks links = FieldLinks.offeredBy(
                field, field.shape().isCollection() ? CollectionEdits.memberKind(field) : field.kind());
        boolean showsHandles = Stream.iterate(anchor, Objects::nonNull, Node::getParent)
                .noneMatch(node -> node.getStyleClass().contains("design"));
        new SearchPopup(
                        field.name(),
                        links != null
                                ? "Name of an entity or a level"
                                : showsHandles ? "Name, handle or /path" : "Name of an entity",
                        text -> field.host()
                                .search(text)
                                .thenCombine(
                                        links == null
                                                ? CompletableFuture.completedFuture(List.<Candidate>of())
                                                : links.search(field, text),
                                        (here, elsewhere) -> entities(here, elsewhere, showsHandles, picked)))
                .open(anchor);
    }

    /** A door most often leads to another door, so those of other levels that are like the field's holder come first. */
    private static Found entities(
            FieldHost.Matches here, List<Candidate> elsewhere, boolean showsHandles, Consumer<Value> picked) {
        List<Option> options = new ArrayList<>();
        here.first()
                .forEach(match -> options.add(new Option(
                        match.name() == null ? "Unnamed" : match.name(),
                        showsHandles ? match.entity() : "in this level",
                        () -> picked.accept(new Value.Ref(match.entity())))));
        int alike = 0;
        for (Candidate other : elsewhere.subList(0, Math.min(elsewhere.size(), MAX_FROM_OTHER_LEVELS))) {
            options.add(
                    other.alike() ? alike++ : options.size(),
                    new Option(other.name(), "in " + other.level(), () -> picked.accept(other.link())));
        }
        int total = here.total() + elsewhere.size();
        return new Found(
                options,
                total > options.size()
                        ? String.format(Locale.ROOT, "First %d of %,d. Type to narrow them.", options.size(), total)
                        : "");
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
            SearchableChoiceBox.ask(
                    anchor,
                    "Class to add to " + field.name(),
                    classes,
                    ClassOptions.Option::title,
                    option -> CollectionEdits.add(field, null, option.blank().get()));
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
