package dev.espalier.editor.shell.workbench;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** A panel that needs a capability. If the engine lacks it, a message is shown and the commands are disabled. */
final class CapabilityGatedPanel implements EditorPanel {
    private final EditorPanel panel;
    private final BooleanBinding supported;
    private final StackPane root = new StackPane();

    /** {@code lack} follows the engine's name, as in "has no globals." */
    CapabilityGatedPanel(WorldSession session, String capability, String lack, EditorPanel panel) {
        this.panel = panel;
        supported = SessionCapabilities.has(session, capability);
        supported.subscribe(has -> root.getChildren()
                .setAll(has ? panel.node() : Widgets.hint(SessionCapabilities.engine(session) + " " + lack)));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        panel.setShown(shown && supported.get());
    }

    @Override
    public List<EditorCommand> commands() {
        return panel.commands().stream()
                .map(it -> it.doing(supported.and(it.enabled()), it.action()))
                .toList();
    }

    @Override
    public void close() {
        panel.close();
        supported.dispose();
    }
}
