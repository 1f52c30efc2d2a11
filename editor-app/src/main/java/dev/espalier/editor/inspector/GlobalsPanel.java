package dev.espalier.editor.inspector;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.fields.Folds;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.session.WorldSession;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;

/** Shows and edits the world's globals. */
public final class GlobalsPanel implements Panel {
    private final InspectionPane pane = new InspectionPane("Globals");
    private final Inspection inspection;
    private final List<Command> commands;

    public GlobalsPanel(WorldSession session) {
        inspection = new Inspection(session, null, new Folds(), List.of(Edit.GLOBALS));
        pane.show(inspection);
        commands = List.of(new Command(
                Command.Menu.WORLD,
                "Add Global…",
                null,
                Bindings.and(session.editable(), pane.canAdd()),
                pane::openAdder));
    }

    @Override
    public Node node() {
        return pane;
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
    }
}
