package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.RandomDesigner.FILES;
import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.editor.cli.RandomDesigner.Fact;
import dev.espalier.editor.scene.merge.LinkedFiles;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two designers edit a level and its prefab, pull from each other, keep their own sides, edit again and merge. Every
 * clean merge must be valid and hold the edits of both in effect.
 */
class MergeHistoriesTest {
    private static final int FIRST_SEED = Integer.getInteger("merge.firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("merge.seeds", 20);
    private static final int GIT_SEEDS = Integer.getInteger("merge.gitSeeds", 1);

    @TempDir
    Path scratch;

    private int folders;
    private final Set<String> outcomes = new TreeSet<>();

    /** Two branches, and the way to merge them. */
    private interface History {
        /** The folder that has this branch's files now. */
        Path checkOut(MergeSide branch) throws Exception;

        void commit(MergeSide branch) throws Exception;

        /** Merges into a branch what the other had when {@link #commit} was last called for it. */
        boolean mergesCleanly(MergeSide into) throws Exception;

        void commitMerge(MergeSide branch) throws Exception;
    }

    @Test
    void inThisProcess() throws Exception {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            play(new FolderHistory(), seed);
        }
        assertThat(outcomes).containsExactly("first clean", "first conflict", "second clean", "second conflict");
    }

    @Test
    void throughGit() throws Exception {
        for (int seed = 0; seed < GIT_SEEDS; seed++) {
            play(new GitHistory(), seed);
        }
        assertThat(outcomes).anyMatch(outcome -> outcome.startsWith("second"));
    }

    private void play(History history, int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Map<MergeSide, RandomDesigner> designers = Map.of(
                MergeSide.OURS, new RandomDesigner(random, "o"), MergeSide.THEIRS, new RandomDesigner(random, "t"));
        List<Fact> wanted = new ArrayList<>();
        for (MergeSide side : MergeSide.values()) {
            designers.get(side).edit(history.checkOut(side), 1 + random.nextInt(3));
            history.commit(side);
            wanted.addAll(designers.get(side).wanted);
        }
        List<Map<String, Map<String, String>>> pulled = new ArrayList<>();
        for (MergeSide side : MergeSide.values()) {
            Path folder = history.checkOut(side);
            if (!check(history.mergesCleanly(side), folder, wanted, "first", seed)) {
                FILES.forEach(file ->
                        espalier("resolve", folder.resolve(file), "--ours").succeeds());
            }
            if (!RandomDesigner.problems(folder).isEmpty()) {
                // This designer kept an edit that the other's prefab has no place for.
                return;
            }
            history.commitMerge(side);
            pulled.add(RandomDesigner.facts(folder));
        }
        // What only one of them accepted may not win or lose unasked. What both did, either may now change.
        wanted.removeIf(fact -> fact.holdsIn(pulled.get(0)) == fact.holdsIn(pulled.get(1)));
        boolean disagree = !wanted.isEmpty();
        for (MergeSide side : MergeSide.values()) {
            designers.get(side).edit(history.checkOut(side), disagree ? 0 : 1 + random.nextInt(2));
            history.commit(side);
            wanted.addAll(designers.get(side).wanted);
        }
        Path folder = history.checkOut(MergeSide.OURS);
        check(history.mergesCleanly(MergeSide.OURS), folder, wanted, "second", seed);
    }

    private boolean check(boolean clean, Path folder, List<Fact> wanted, String round, int seed) throws IOException {
        outcomes.add(round + (clean ? " clean" : " conflict"));
        if (clean) {
            String place =
                    round + " merge of seed " + seed + ": " + Files.readString(folder.resolve(RandomDesigner.LEVEL));
            assertThat(RandomDesigner.problems(folder)).as(place).isEmpty();
            Map<String, Map<String, String>> level = RandomDesigner.facts(folder);
            assertThat(wanted).as(place).allMatch(fact -> fact.holdsIn(level));
        }
        return clean;
    }

    private Path copy(Path folder) throws IOException {
        Path copy = Files.createDirectory(scratch.resolve("version" + folders++));
        for (String file : FILES) {
            Files.copy(folder.resolve(file), copy.resolve(file));
        }
        return copy;
    }

    /** Merges as git does: the base of the second round is the merge of the two common ancestors. */
    private final class FolderHistory implements History {
        private final Map<MergeSide, Path> working = new EnumMap<>(MergeSide.class);
        private final Map<MergeSide, Path> committed = new EnumMap<>(MergeSide.class);
        private Path base = scratch.resolve("start" + folders++);

        FolderHistory() throws IOException {
            RandomDesigner.start(base);
            for (MergeSide side : MergeSide.values()) {
                working.put(side, copy(base));
            }
        }

        @Override
        public Path checkOut(MergeSide branch) {
            return working.get(branch);
        }

        @Override
        public void commit(MergeSide branch) throws IOException {
            committed.put(branch, copy(working.get(branch)));
        }

        @Override
        public boolean mergesCleanly(MergeSide into) throws IOException {
            return merge(
                    committed.get(into),
                    committed.get(into == MergeSide.OURS ? MergeSide.THEIRS : MergeSide.OURS),
                    working.get(into));
        }

        @Override
        public void commitMerge(MergeSide branch) throws IOException {
            if (branch == MergeSide.THEIRS) {
                Path ancestors = copy(base);
                merge(committed.get(MergeSide.OURS), committed.get(MergeSide.THEIRS), ancestors);
                base = ancestors;
            }
        }

        private boolean merge(Path ours, Path theirs, Path into) throws IOException {
            boolean clean = true;
            for (String file : FILES) {
                List<Path> versions = Stream.of(base, ours, theirs)
                        .map(it -> it.resolve(file))
                        .toList();
                List<SceneTree> trees = versions.stream()
                        .map(it -> SceneTreeReader.read(ArchiveFiles.read(it), file))
                        .toList();
                List<PrefabFinder.Files> around = versions.stream()
                        .map(it -> LinkedArchiveSource.of(it).linked())
                        .toList();
                SceneTree merged = SceneMerger.of(
                                trees.get(0),
                                trees.get(1),
                                trees.get(2),
                                new LinkedFiles(around.get(0), around.get(1), around.get(2)))
                        .tree();
                Files.write(into.resolve(file), SceneTreeWriter.scene(merged));
                clean &= merged.conflicts().isEmpty();
            }
            return clean;
        }
    }

    private final class GitHistory implements History {
        private final GitRepository repository = GitRepository.withDrivers(scratch, GitRepository.ESPALIER);

        GitHistory() throws Exception {
            RandomDesigner.start(repository.folder());
            repository.commit();
            for (MergeSide side : MergeSide.values()) {
                repository.git("branch", side.key()).succeeds();
            }
        }

        @Override
        public Path checkOut(MergeSide branch) throws Exception {
            repository.git("checkout", branch.key()).succeeds();
            return repository.folder();
        }

        @Override
        public void commit(MergeSide branch) throws Exception {
            repository.commit();
            repository.git("tag", "-f", "pushed-" + branch.key()).succeeds();
        }

        @Override
        public boolean mergesCleanly(MergeSide into) throws Exception {
            Run merge = repository.git("merge", into == MergeSide.OURS ? "pushed-theirs" : "pushed-ours");
            assertThat(merge.err()).doesNotContain("merged as text");
            return merge.code() == 0;
        }

        @Override
        public void commitMerge(MergeSide branch) throws Exception {
            repository.commit();
        }
    }
}
