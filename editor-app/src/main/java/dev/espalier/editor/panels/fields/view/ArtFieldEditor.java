package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.ArtChoices;
import dev.espalier.editor.panels.fields.ArtLibrary;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;

/** A thumbnail and the name of a field's art, which opens a list of all the art that the game has loaded. */
final class ArtFieldEditor {
    private ArtFieldEditor() {}

    /** With no game to ask and no project, the name is only shown. */
    static FieldEditor of(FieldModel field) {
        ArtLibrary library = field.host().art();
        DropdownButton dropdown = new DropdownButton(field.name(), button -> open(field, button));
        Widgets.tip(dropdown.button(), () -> Objects.requireNonNullElse(ArtChoices.nameIn(field.value()), ""));
        ArtThumbnail thumbnail = library == null || !ArtChoices.hasPicture(field) ? null : new ArtThumbnail(library);
        HBox row = thumbnail == null ? FieldEditor.row(dropdown) : FieldEditor.row(thumbnail, dropdown);
        return new FieldEditor(row, dropdown.button(), () -> {
            String name = field.isMixed() ? null : ArtChoices.nameIn(field.value());
            dropdown.display(ArtChoices.caption(field, library), name == null, false);
            dropdown.setDisable(!field.isEditable() || library == null || !ArtChoices.hasPicture(field));
            if (thumbnail != null) {
                thumbnail.show(name);
            }
        });
    }

    /** Adds a thumbnail and a list to the editor of some text, for as long as that is the name of some art. */
    static FieldEditor beside(FieldEditor text, FieldModel field) {
        ArtLibrary library = field.host().art();
        if (library == null) {
            return text;
        }
        ArtThumbnail thumbnail = new ArtThumbnail(library);
        Button pick = Widgets.toolButton(null, "Pick art for " + field.name(), () -> {});
        pick.setGraphic(thumbnail);
        pick.setPadding(Insets.EMPTY);
        pick.setOnAction(event -> open(field, pick));
        return new FieldEditor(FieldEditor.row(pick, Widgets.stretch(new HBox(text.node()))), text.main(), () -> {
            String name =
                    !field.isMixed() && field.value() instanceof Value.Text own ? library.namedBy(own.value()) : null;
            Widgets.present(pick, name != null);
            pick.setDisable(!field.isEditable());
            thumbnail.show(name);
            text.refresh().run();
        });
    }

    private static void open(FieldModel field, Node anchor) {
        ArtLibrary library = Objects.requireNonNull(field.host().art());
        CompletableFuture<List<ArtChoices.Choice>> all = library.list().thenApply(art -> ArtChoices.of(field, art));
        new SearchPopup(
                        field.name(),
                        "Name or file",
                        typed -> all.thenApply(choices -> {
                            String text = typed.strip().toLowerCase(Locale.ROOT);
                            return new SearchPopup.Found(
                                    choices.stream()
                                            .filter(each -> (each.title() + " " + each.detail())
                                                    .toLowerCase(Locale.ROOT)
                                                    .contains(text))
                                            .map(each -> option(field, library, each))
                                            .toList(),
                                    "");
                        }))
                .open(anchor);
    }

    private static SearchPopup.Option option(FieldModel field, ArtLibrary library, ArtChoices.Choice choice) {
        return new SearchPopup.Option(
                choice.title(), choice.detail(), () -> field.change("Set " + field.name(), choice.change()), () -> {
                    ArtThumbnail thumbnail = new ArtThumbnail(library);
                    thumbnail.show(choice.picture());
                    return thumbnail;
                });
    }
}
