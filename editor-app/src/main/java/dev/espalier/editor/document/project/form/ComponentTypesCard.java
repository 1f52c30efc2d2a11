package dev.espalier.editor.document.project.form;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.document.project.form.FieldDraft.FieldType;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.FormGrid;
import dev.espalier.editor.ui.widgets.FormValidation;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The form that defines component types and lists of choices. Nothing is written until Save. */
public final class ComponentTypesCard {
    private static final int FORM_WIDTH = 680;
    private static final int LIST_WIDTH = 150;
    private static final int HEIGHT = 330;

    private final ModalOverlay overlay;
    private final UserPrompts prompts;
    private final Project project;
    private final PanelList<TypeDraft> list = new PanelList<>("own-types", "The project's own types", "No types yet.");
    private final List<String> deleted = new ArrayList<>();
    private final VBox form = new VBox(10);

    private final Label errorLabel = Widgets.styled(Widgets.note("", FORM_WIDTH), "danger");

    private ComponentTypesCard(ModalOverlay overlay, UserPrompts prompts, Project project) {
        this.overlay = overlay;
        this.prompts = prompts;
        this.project = project;
    }

    public static void show(ModalOverlay overlay, UserPrompts prompts, Project project) {
        new ComponentTypesCard(overlay, prompts, project).show();
    }

    private void show() {
        project.ownTypes().values().forEach(type -> list.getItems().add(TypeDraft.of(type)));

        list.setPrefSize(LIST_WIDTH, HEIGHT);
        list.setPainter(
                (cell, draft) -> cell.textProperty().bind(draft.name.map(name -> name.isBlank() ? "(no name)" : name)));
        list.getSelectionModel().selectedItemProperty().subscribe(this::edit);
        list.getSelectionModel().selectFirst();
        form.setPrefSize(FORM_WIDTH, HEIGHT);
        Button component = Widgets.button(Feather.PLUS, "New component", () -> add(false));
        Button delete = Widgets.button(Feather.TRASH_2, "Delete", this::delete);
        delete.disableProperty()
                .bind(list.getSelectionModel().selectedItemProperty().isNull());
        overlay.openForm(
                "Component types of " + project.name(),
                new VBox(8, new HBox(16, list, form), errorLabel),
                component,
                component,
                Widgets.button(Feather.PLUS, "New list of choices", () -> add(true)),
                delete,
                Widgets.spacer(),
                Widgets.button("Cancel", overlay::close),
                Widgets.styled(Widgets.button("Save types", this::save), Styles.ACCENT));
    }

    private void add(boolean choice) {
        list.getItems().add(TypeDraft.fresh(choice));
        list.getSelectionModel().selectLast();
    }

    private void delete() {
        TypeDraft draft = list.getSelectionModel().getSelectedItem();
        Question sure = new Question(
                "Delete " + draft.name.get() + "?",
                "Its file is deleted when you save. Scenes that use the type keep it, and their values.",
                "Delete",
                null);
        if (draft.isNew() || prompts.ask(sure) == Answer.YES) {
            deleted.addAll(draft.isNew() ? List.of() : List.of(draft.name.get()));
            list.getItems().remove(draft);
        }
    }

    private void edit(@Nullable TypeDraft draft) {
        if (draft == null) {
            form.getChildren()
                    .setAll(Widgets.note(
                            "Define a component here, such as a Trap with its damage, and every scene of the project offers it."
                                    + " The game's own types come from its schema, and need no entry here.",
                            FORM_WIDTH));
            return;
        }
        errorLabel.setText("");
        FormGrid head = new FormGrid();
        TextField name = Widgets.textField("Type name", draft.isChoice() ? "Element" : "Trap", draft.name);
        name.setDisable(!draft.isNew());
        new FormValidation(errorLabel).check(name, () -> TypeDraft.checkTyped("The type", name.getText()));
        head.row("Name", name);
        head.row("About", Widgets.textField("What the type is for", "Shown as its tooltip", draft.tooltip));
        Node members = draft.isChoice() ? choices(draft) : fields(draft);
        VBox.setVgrow(members, Priority.ALWAYS);
        form.getChildren().setAll(head, members);
        if (draft.isNew()) {
            name.requestFocus();
        }
    }

    private static Node choices(TypeDraft draft) {
        TextArea choices = new TextArea();
        choices.setAccessibleText("Choices, one on a line");
        choices.setPromptText("The choices, one on a line");
        choices.textProperty().bindBidirectional(draft.choices);
        return choices;
    }

    private Node fields(TypeDraft draft) {
        GridPane grid = new GridPane(6, 6);
        ScrollPane scroll = new ScrollPane(grid);
        scroll.setAccessibleText("Fields");
        scroll.setFitToWidth(true);
        fill(grid, draft);
        VBox.setVgrow(scroll, Priority.ALWAYS);
        return new VBox(6, scroll, Widgets.button(Feather.PLUS, "Add field", () -> {
            draft.fields.add(new FieldDraft());
            fill(grid, draft).requestFocus();
            scroll.layout();
            scroll.setVvalue(1);
        }));
    }

    /** Returns the text field for the last field's name. */
    private Node fill(GridPane grid, TypeDraft draft) {
        grid.getChildren().clear();
        if (draft.fields.isEmpty()) {
            grid.add(Widgets.label("With no fields, it is a tag that an entity has or lacks.", "muted"), 0, 0);
            return grid;
        }
        grid.addRow(
                0,
                List.of("Field", "Holds", "List", "Default", "Least", "Greatest").stream()
                        .map(caption -> Widgets.wholeLabel(caption, "muted"))
                        .toArray(Node[]::new));
        FormValidation validation = new FormValidation(errorLabel);
        Node last = grid;
        for (FieldDraft field : draft.fields) {
            String which = " of field " + grid.getRowCount();
            ComboBox<FieldType> holds =
                    SearchableChoiceBox.of("Kind" + which, () -> FieldType.offered(choiceTypes()), field.holds);
            holds.setMinWidth(200);
            holds.setMaxWidth(200);
            CheckBox many = new CheckBox();
            many.setAccessibleText("List" + which);
            many.disableProperty().bind(field.holds.map(what -> !what.canRepeat()));
            many.selectedProperty().bindBidirectional(field.many);
            TextField initial = Widgets.textField("Default" + which, "", field.initial);
            initial.disableProperty()
                    .bind(Bindings.createBooleanBinding(() -> !field.hasDefault(), field.many, field.holds));
            TextField min = Widgets.textField("Least value" + which, "", field.min);
            TextField max = Widgets.textField("Greatest value" + which, "", field.max);
            for (TextField limit : List.of(min, max)) {
                limit.setPrefColumnCount(5);
                validation.check(limit, () -> field.limit(limit.getText()));
                limit.disableProperty().bind(field.holds.map(what -> !what.isNumber()));
            }
            last = validation.check(
                    Widgets.textField("Name" + which, "damage", field.name),
                    () -> TypeDraft.checkTyped("Each field", field.name.get()));
            grid.addRow(
                    grid.getRowCount(),
                    last,
                    holds,
                    many,
                    initial,
                    min,
                    max,
                    Widgets.iconButton(Feather.X, "Remove" + which.substring(3), () -> {
                        draft.fields.remove(field);
                        fill(grid, draft);
                    }));
        }
        return last;
    }

    /** The game's types, and the lists of choices as they are in the form. */
    private List<TypeDef> choiceTypes() {
        List<TypeDef> types = new ArrayList<>(project.gameTypes().types());
        list.getItems().stream()
                .filter(draft -> draft.isChoice() && !draft.name.get().isBlank())
                .forEach(draft -> types.add(TypeDef.of(
                        draft.name.get().strip(),
                        Value.struct().put("form", "enum").build())));
        return types;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is shown in the form.
    private void save() {
        List<TypeDef> changed = new ArrayList<>();
        Project next = project.withoutTypes(deleted);
        // Choices first, since a field's default is checked against them.
        for (TypeDraft draft : list.getItems().sorted(Comparator.comparing(each -> !each.isChoice()))) {
            try {
                if (draft.isNew() || draft.isEdited()) {
                    changed.add(draft.toType(next, ArchiveFiles.newWorld().schema()));
                    next = next.withType(changed.get(changed.size() - 1));
                }
            } catch (IllegalArgumentException wrong) {
                list.getSelectionModel().select(draft);
                errorLabel.setText(wrong.getMessage());
                return;
            }
        }
        CompletableFuture<Boolean> written = UserFeedback.quietly(progress -> {
            for (String name : deleted) {
                Files.deleteIfExists(ProjectWriteGuard.inside(project.folder(), ProjectFiles.typeFile(project, name)));
            }
            for (TypeDef type : changed) {
                ProjectFiles.writeType(project, type);
            }
            return true;
        });
        written.whenComplete((done, failure) -> {
            if (failure == null) {
                overlay.close();
            } else {
                errorLabel.setText(UserFeedback.describe(failure));
            }
        });
    }
}
