package dev.espalier.editor.scene.merge.git;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.scene.merge.LinkedFiles;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The merge or the step of a rebase that git is making now, by its commits. Every method blocks.
 *
 * @param top the repository's folder
 */
public record GitMerge(Path top, String base, String theirs) {

    private static final String HEAD_VARIABLE = "GITHEAD_";
    private static final Pattern PICKED =
            Pattern.compile("^(?:p|pick|r|reword|e|edit|s|squash|f|fixup) (\\p{XDigit}{7,})");

    /** Empty if git does not say what it is merging, as in a cherry-pick. */
    public static Optional<GitMerge> inProgress(Path folder) throws InterruptedException {
        try {
            Path top = GitClient.top(folder);
            List<String> heads = System.getenv().keySet().stream()
                    .filter(name -> name.matches(HEAD_VARIABLE + "\\p{XDigit}+"))
                    .map(name -> name.substring(HEAD_VARIABLE.length()))
                    .toList();
            heads = heads.isEmpty() ? lines(top, "MERGE_HEAD") : heads;
            if (heads.size() == 1) {
                return Optional.of(new GitMerge(
                        top,
                        GitClient.text(top, "merge-base", "--end-of-options", "HEAD", heads.get(0)),
                        heads.get(0)));
            }
            List<String> done = lines(top, "rebase-merge/done");
            Matcher pick = PICKED.matcher(done.isEmpty() ? "" : done.get(done.size() - 1));
            return pick.find() ? Optional.of(new GitMerge(top, pick.group(1) + "^", pick.group(1))) : Optional.empty();
        } catch (IOException noRepositoryOrAncestor) {
            return Optional.empty();
        }
    }

    private static List<String> lines(Path top, String gitFile) throws IOException, InterruptedException {
        Path file = top.resolve(GitClient.text(top, "rev-parse", "--git-path", gitFile));
        return Files.exists(file) ? Files.readAllLines(file, StandardCharsets.ISO_8859_1) : List.of();
    }

    /** The files around a scene in each commit. One that git does not track is the same in all. */
    public LinkedFiles filesAround(Path scene) {
        return new LinkedFiles(around(base, scene), around("HEAD", scene), around(theirs, scene));
    }

    private PrefabFinder.Files around(String commit, Path scene) {
        PrefabFinder.Files disk = LinkedArchiveSource.of(scene).linked();
        return (link, limits) -> {
            try {
                String name = AssetFile.within(
                        top, top.resolve(scene).resolveSibling(link).normalize());
                byte[] stored = GitClient.blob(top, commit + ":" + name);
                return stored != null
                                || Stream.of(base, "HEAD", theirs)
                                        .anyMatch(it -> GitClient.blob(top, it + ":" + name) != null)
                        ? stored
                        : disk.read(link, limits);
            } catch (IllegalArgumentException noSuchName) {
                return null;
            }
        };
    }

    /**
     * Checks the scenes that only one side changed, which git takes as they are, against the other side's prefabs and
     * assets. Returns those that have conflicts, by name.
     */
    public Map<String, SceneTree> conflictsBetweenFiles() throws IOException, InterruptedException {
        Set<String> mine = changedScenes("HEAD");
        Set<String> yours = changedScenes(theirs);
        Map<String, SceneTree> found = new TreeMap<>();
        for (String name : Stream.concat(mine.stream(), yours.stream()).toList()) {
            if (mine.contains(name) != yours.contains(name) && Files.exists(top.resolve(name))) {
                try {
                    SceneTree merged = SceneMerger.of(
                                    version(base, name),
                                    version("HEAD", name),
                                    version(theirs, name),
                                    filesAround(top.resolve(name)))
                            .tree();
                    if (!version(mine.contains(name) ? "HEAD" : theirs, name)
                            .conflicts()
                            .containsAll(merged.conflicts())) {
                        found.put(name, merged);
                    }
                } catch (EcsException broken) {
                    // The merge did not break it: one side committed it broken.
                }
            }
        }
        return found;
    }

    private Set<String> changedScenes(String commit) throws IOException, InterruptedException {
        String names = GitClient.text(
                top,
                "diff-tree",
                "-r",
                "-z",
                "--name-only",
                "--diff-filter=AM",
                base,
                commit,
                "--",
                "*.scene.json",
                "*.tileset.json",
                "*.rules.json");
        return Pattern.compile("\0")
                .splitAsStream(names)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
    }

    private SceneTree version(String commit, String name) {
        byte[] bytes = GitClient.blob(top, commit + ":" + name);
        return bytes == null ? SceneTree.EMPTY : SceneTreeReader.read(bytes, name);
    }

    /** Writes a scene with its conflicts and marks it as unmerged, unless its file has uncommitted changes. */
    public boolean markUnmerged(String name, SceneTree merged) throws IOException, InterruptedException {
        byte[] now = ArchiveFiles.read(top.resolve(name));
        if (Stream.of("HEAD", theirs)
                .noneMatch(commit -> Arrays.equals(now, GitClient.blob(top, commit + ":" + name)))) {
            return false;
        }
        StringBuilder stages = new StringBuilder();
        List<String> commits = List.of(base, "HEAD", theirs);
        for (int stage = 1; stage <= commits.size(); stage++) {
            String[] entry = GitClient.text(top, "--literal-pathspecs", "ls-tree", commits.get(stage - 1), "--", name)
                    .split("\\s", 4);
            stages.append(entry.length < 4 ? "" : entry[0] + " " + entry[2] + " " + stage + "\t" + name + "\0");
        }
        ArchiveFiles.write(ProjectWriteGuard.inside(top, top.resolve(name)), SceneTreeWriter.scene(merged));
        GitClient.text(top, "update-index", "--force-remove", "--", name);
        GitClient.run(top, stages.toString(), 0, "update-index", "-z", "--index-info");
        return true;
    }
}
