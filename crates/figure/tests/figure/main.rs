mod article;
mod attributes;
mod playing;
mod support;
