package dev.espalier.editor.document;

import dev.espalier.editor.document.project.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The document that one tab shows. For the UI thread. */
public abstract sealed class EditorDocument permits FileDocument, LiveDocument, RecordingDocument {
    private final ClientSession session;
    private final Map<String, List<DocumentFinding>> findingsByWork = new LinkedHashMap<>();
    private final ObservableList<DocumentFinding> findings = FXCollections.observableArrayList();

    private final List<Runnable> alarms = new ArrayList<>();

    EditorDocument(ClientSession session) {
        this.session = session;
    }

    public abstract ObservableValue<String> title();

    /** Where the document's project is looked for: the folder of its file, or else that of the project it has. */
    public @Nullable Path folder() {
        return session.project().getValue().map(Project::folder).orElse(null);
    }

    /** The latest findings of one operation. */
    public final List<DocumentFinding> findings(String work) {
        return findingsByWork.getOrDefault(work, List.of());
    }

    public final ClientSession session() {
        return session;
    }

    public final ObservableList<DocumentFinding> findings() {
        return findings;
    }

    /** Lists an operation's findings at the top, replacing its previous findings. */
    public final void found(String work, List<DocumentFinding> fresh) {
        findingsByWork.remove(work);
        noticed(work, fresh);
        if (!fresh.isEmpty()) {
            alarms.forEach(Runnable::run);
        }
    }

    /** Like {@link #found}, for automatic checks: their findings keep their position and do not alert the user. */
    public final void noticed(String work, List<DocumentFinding> fresh) {
        findingsByWork.put(work, fresh);
        List<DocumentFinding> all = new ArrayList<>();
        findingsByWork.values().forEach(some -> all.addAll(0, some));
        if (!all.equals(findings)) {
            findings.setAll(all);
        }
    }

    /** Calls a listener whenever work that the user asked for has found something, and at once if some has. */
    public final void onAlarm(Runnable listener) {
        alarms.add(listener);
        if (!findings.isEmpty()) {
            listener.run();
        }
    }
}
