package dev.espalier.editor.panels.inspector;

import static dev.espalier.editor.document.session.EditorCommand.Menu.WORLD;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.ArtLibrary;
import dev.espalier.editor.panels.fields.FieldFoldState;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;

/** Shows and edits the world's globals. */
public final class GlobalsPanel implements EditorPanel {
    private final InspectionPane pane = new InspectionPane("Globals");
    private final InspectionModel inspection;
    private final List<EditorCommand> commands;

    public GlobalsPanel(WorldSession session) {
        inspection = new InspectionModel(
                session, null, new FieldFoldState(), new ArtLibrary(session), List.of(Edit.GLOBALS));
        pane.show(inspection);
        commands =
                List.of(WORLD.command("Add Global…", Bindings.and(session.editable(), pane.canAdd()), pane::openAdder));
    }

    @Override
    public Node node() {
        return pane;
    }

    @Override
    public void setShown(boolean shown) {
        inspection.follow(shown);
        pane.setShown(shown);
    }

    @Override
    public List<EditorCommand> commands() {
        return commands;
    }

    @Override
    public void close() {
        pane.setShown(false);
        inspection.close();
    }
}
