package dev.espalier.editor.inspector;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.fields.Folds;
import dev.espalier.editor.session.Capabilities;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.theme.Widgets;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** Shows and edits the world's globals. */
public final class GlobalsPanel implements Panel {
    private final InspectionPane pane = new InspectionPane("Globals");
    private final StackPane root = new StackPane();
    private final BooleanBinding supported;
    private final Inspection inspection;
    private final List<Command> commands;

    public GlobalsPanel(WorldSession session) {
        inspection = new Inspection(session, new Folds(), List.of(Edit.GLOBALS));
        pane.show(inspection);
        supported = Capabilities.has(session, "globals");
        supported.subscribe(has -> root.getChildren()
                .setAll(
                        has
                                ? pane
                                : Widgets.hint(Capabilities.engine(session)
                                        + " has no globals. Its components are all on entities.")));
        commands = List.of(new Command(
                Command.Menu.WORLD,
                "Add global…",
                null,
                supported.and(session.editable()).and(pane.canAdd()),
                pane::openAdder));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        inspection.subjects().follow(shown);
        pane.setShown(shown);
    }

    @Override
    public List<Command> commands() {
        return commands;
    }

    @Override
    public void close() {
        pane.setShown(false);
        inspection.close();
        supported.dispose();
    }
}
