package dev.espalier.ecs.internal.inspect.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed query, whose names have not been resolved yet. */
sealed interface QueryTerm {
    /** The subjects in and below this term, in the order of the text. */
    List<QuerySubject> subjects();

    private static List<QuerySubject> subjectsOf(List<QueryTerm> terms) {
        return terms.stream().flatMap(term -> term.subjects().stream()).toList();
    }

    /** {@code a, b}. With no terms it matches everything. */
    record All(List<QueryTerm> terms) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return subjectsOf(terms);
        }
    }

    /** {@code a || b}. */
    record Any(List<QueryTerm> terms) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return subjectsOf(terms);
        }
    }

    /** {@code !a}. */
    record Not(QueryTerm term) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return term.subjects();
        }
    }

    /** {@code ?a}. */
    record Maybe(QueryTerm term) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return term.subjects();
        }
    }

    /** {@code Health}. */
    record Has(QuerySubject subject) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return List.of(subject);
        }
    }

    /** {@code Health.hp < 20}. */
    record Test(QuerySubject subject, QueryOperator operator, QueryLiteral literal) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return List.of(subject);
        }
    }

    /** {@code disabled(Health)}. */
    record Disabled(QuerySubject subject) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return List.of(subject);
        }
    }

    /**
     * {@code Likes(*)}, or in reverse {@code Likes(*, this)}.
     *
     * @param other the target, or in reverse the source
     * @param data a test whose subject's steps lead into the pair's data
     */
    record Relation(
            QueryLiteral relation,
            QueryLiteral other,
            boolean reverse,
            @Nullable Test data) implements QueryTerm {
        @Override
        public List<QuerySubject> subjects() {
            return List.of();
        }
    }
}
