package dev.espalier.editor.workbench;

import dev.espalier.editor.session.Capabilities;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.theme.Widgets;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** A panel that needs a capability. If the engine lacks it, a message is shown and the commands are disabled. */
final class GatedPanel implements Panel {
    private final Panel panel;
    private final BooleanBinding supported;
    private final StackPane root = new StackPane();

    /** {@code lack} follows the engine's name, as in "has no globals." */
    GatedPanel(WorldSession session, String capability, String lack, Panel panel) {
        this.panel = panel;
        supported = Capabilities.has(session, capability);
        supported.subscribe(has -> root.getChildren()
                .setAll(has ? panel.node() : Widgets.hint(Capabilities.engine(session) + " " + lack)));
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
    public List<Command> commands() {
        return panel.commands().stream()
                .map(it -> new Command(it.menu(), it.title(), it.shortcut(), supported.and(it.enabled()), it.action()))
                .toList();
    }

    @Override
    public void close() {
        panel.close();
        supported.dispose();
    }
}
