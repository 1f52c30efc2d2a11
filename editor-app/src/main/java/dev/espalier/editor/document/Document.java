package dev.espalier.editor.document;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** What one tab shows. For the UI thread. */
public abstract sealed class Document permits FileDocument, LiveDocument {
    private final ClientSession session;
    private final Map<String, List<Finding>> findingsByWork = new LinkedHashMap<>();
    private final ObservableList<Finding> findings = FXCollections.observableArrayList();

    Document(ClientSession session) {
        this.session = session;
    }

    public abstract ObservableValue<String> title();

    public final ClientSession session() {
        return session;
    }

    public final ObservableList<Finding> findings() {
        return findings;
    }

    /** Lists what some work found, first, in place of what the same work found the time before. */
    public final void found(String work, List<Finding> fresh) {
        findingsByWork.remove(work);
        findingsByWork.put(work, fresh);
        List<Finding> all = new ArrayList<>();
        findingsByWork.values().forEach(some -> all.addAll(0, some));
        findings.setAll(all);
    }
}
