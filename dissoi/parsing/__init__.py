"""Where dependency trees and polarity come from: Stanza, CoNLL-U files and lexicon files."""
