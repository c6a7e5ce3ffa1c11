// Made from protocol.py by `python -m tests.web.protocol_types`. Do not edit.
export type Bar = {
  name: string;
  share: number;
  percent: string;
};
export type Bars = {
  kind: 'bars';
  bars: Array<Bar>;
};
export type Block = Text | Heading | Items | Grid | Bars | Fold;
export type Button = {
  label: string;
  detail?: string;
  name?: string;
  look?: 'main' | 'pressed' | 'released' | 'disabled' | 'crossed' | 'ringed';
  word?: string;
  said?: string;
  next?: string;
  send?: Send;
  waiting?: string;
  toggles?: boolean;
  colour?: string;
};
export type Buttons = {
  kind: 'buttons';
  layout: 'row' | 'even' | 'numbers' | 'fronts' | 'choices' | 'boxes' | 'hand';
  label: string;
  buttons: Array<Button>;
};
export type Caption = {
  text: string;
  marked?: boolean;
};
export type Card = {
  place: string;
  name: string;
  face: 'flower' | 'secret' | 'number' | 'own' | 'city' | 'guardian' | 'empty';
  text?: string;
  sign?: number;
  colour?: string;
  captions?: Array<Caption>;
  candidates?: string;
  about?: Send;
};
export type DeckInHand = {
  game: string;
  missing: string;
};
export type Fault = {
  text: string;
  line?: number | null;
  private?: boolean;
  unreached?: boolean;
};
export type Field = {
  name: string;
  label: string;
  value?: string;
  options?: Array<[string, string]>;
  radios?: boolean;
  most?: number;
  in_order?: boolean;
  required?: boolean;
  guarded?: boolean;
  when?: [string, Array<string>];
};
export type File = {
  name: string;
  data: string;
};
export type Finish = {
  game?: string;
  tier?: string;
  won?: boolean;
  helped?: boolean;
  found?: Array<string>;
  missed?: Array<string>;
};
export type Fold = {
  kind: 'fold';
  title: string;
  blocks: Array<Block>;
};
export type Form = {
  kind: 'form';
  key: string;
  fields: Array<Field>;
  submit: Button;
};
export type Grid = {
  kind: 'grid' | 'notes';
  label: string;
  rows: Array<Array<string>>;
};
export type Heading = {
  kind: 'heading';
  text: string;
};
export type Item = {
  label: string;
  text: string;
  depth: number;
};
export type Items = {
  kind: 'steps' | 'lines' | 'items';
  items: Array<Item>;
};
export type KeptGame = {
  text: string;
  id?: string;
  memory?: Memory;
  name?: string;
  day?: string;
  deck?: string;
};
export type Link = {
  kind: 'link';
  address: string;
  code: Array<string>;
};
export type ListedDeck = {
  game: string;
  name: string;
  text: string;
};
export type Memory = {
  marks: Array<string>;
  past: Array<Revision>;
  future: Array<Revision>;
};
export type PageBlock = Text | Heading | Items | Grid | Bars | Fold | Buttons | Form | Panel | Link;
export type Panel = {
  kind: 'panel';
  title: string;
  folded: boolean;
  blocks: Array<PageBlock>;
};
export type Pile = {
  title: string;
  due: boolean;
  aside?: boolean;
  cards: Array<Card>;
};
export type Players = {
  summary: string;
  puzzle: '' | 'open' | 'solved';
  game: string;
  names: Array<string>;
  me: string;
  finish?: Finish;
};
export type Prompt = {
  title: Array<string | number>;
  blocks?: Array<PageBlock>;
  taps?: Record<string, Button>;
  offered?: boolean;
  asked?: string;
  tall?: boolean;
  ends?: boolean;
};
export type RepairTaken = {
  line: number | null;
  text: string;
};
export type Reply = {
  text?: string;
  memory?: Memory;
  opened?: boolean;
  is_new?: boolean;
  name?: string;
  counts?: 'hints' | 'wrong';
  hint?: string;
  level?: string;
  screen?: Screen;
  sheet?: Sheet;
  said?: Array<Block>;
  error?: Fault;
  private?: boolean;
  game?: string;
  rows?: Array<Array<string>>;
  csv?: string;
  doubts?: Array<string>;
  fragment?: string;
  files?: Record<string, string>;
  file?: File;
  games?: Array<KeptGame>;
  listed?: Array<string>;
  shelf?: Record<string, unknown>;
  faults?: Array<string>;
  decks?: Record<string, string>;
  brings_decks?: Array<ListedDeck>;
  keeps_deck?: ListedDeck;
  summaries?: Array<string>;
  blocks?: Array<PageBlock>;
};
export type Revision = {
  head: number;
  tail: number;
  lines: Array<string>;
  marks: Array<string>;
};
export type Scorecard = {
  name: string;
  seconds: number;
  solved: boolean;
  hints: number;
  wrong: number;
  started?: number;
  ticked?: number;
  seen?: Array<string>;
  finish?: Finish;
};
export type Screen = {
  title: string;
  piles: Array<Pile>;
  under: Array<PageBlock>;
  prompts: Record<string, Prompt>;
  side: Array<PageBlock>;
  help: string;
  can_redo: boolean;
  repeats: boolean;
  is_on?: boolean;
  players: Players | null;
  suits?: Record<string, Suit>;
  deck?: DeckInHand;
  story?: Array<Block>;
  then?: Then;
  menu?: Array<Button>;
};
export type Send = {
  op: string;
  text?: string;
  memory?: Memory;
  help?: string;
  decks?: Record<string, string>;
  turn?: number | null;
  seat?: string | null;
  statement?: string;
  claim?: string;
  about?: string;
  line?: number | null;
  number?: number;
  degree?: number;
  repair?: Array<RepairTaken>;
  follow?: string;
  form?: string;
  game?: string;
  rows?: Array<Array<string>>;
  csv?: string;
  was?: string;
  fragment?: string;
  address?: string;
  record_file?: string;
  deck_file?: string;
  level?: string;
  tried?: Array<string>;
  attempts?: Array<Scorecard>;
  games?: Array<KeptGame>;
  listed?: Array<string>;
  shelf?: Record<string, unknown>;
  name?: string;
  day?: string;
  seed?: number;
  players?: number;
  coach?: string;
  teach?: string;
};
export type Sheet = {
  title: string;
  blocks: Array<PageBlock>;
  private: boolean;
};
export type Suit = {
  shape: string;
  colour: string;
  stem: '' | 'woody' | 'herbaceous';
};
export type Text = {
  kind: 'text';
  lead: string;
  text: string;
  tone: 'plain' | 'strong' | 'good' | 'bad' | 'warning' | 'soft';
};
export type Then = {
  send: Send;
  pause: number;
};
